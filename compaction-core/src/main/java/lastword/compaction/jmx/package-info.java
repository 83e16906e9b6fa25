/** Registers the connectors' and the cache's metrics. Not an API for users. */
@NullMarked
package lastword.compaction.jmx;

import org.jspecify.annotations.NullMarked;
