/** lastword, its peers and the limits, measured in one run. See docs/performance.md. */
package lastword.system.benchmark;
