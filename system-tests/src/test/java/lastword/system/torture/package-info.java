/** Whole pipelines under faults and over time. See docs/testing.md. */
package lastword.system.torture;
