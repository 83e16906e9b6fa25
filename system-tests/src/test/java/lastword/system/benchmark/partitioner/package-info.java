/** The partitioners' cost for each record and their keyless throughput, beside Kafka's own. */
package lastword.system.benchmark.partitioner;
