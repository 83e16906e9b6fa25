/**
 * Holds the README and the manual to what they say: their commands run, and their links lead
 * somewhere.
 */
package lastword.system.manual;
