/** Runs the files under docker/ with no Docker engine: each container is a local process. */
package lastword.system.docker;
