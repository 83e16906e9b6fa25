/** Everything on servers with TLS, logins and ACLs, allowed only what docs/security.md lists. */
package lastword.system.locked;
