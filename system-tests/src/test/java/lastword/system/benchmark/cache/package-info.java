/** The cache's start-up time and memory, beside kcache's. */
package lastword.system.benchmark.cache;
