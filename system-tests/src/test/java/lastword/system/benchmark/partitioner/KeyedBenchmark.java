package lastword.system.benchmark.partitioner;

import java.util.List;
import lastword.system.benchmark.Figures;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Each keyed rule's time and allocation for one record, by JMH. */
class KeyedBenchmark {
  private static final String RULES =
      System.getProperty("lastword.rules", "murmur2,modulo,crc32,fnv1a,sha256,pin");

  @Test
  void costPerRecord() throws RunnerException {
    for (int round = 0; round < Integer.getInteger("lastword.rounds", 2); round++) {
      for (String rule : List.of(RULES.split(",", -1))) {
        measure(rule, "lastword", "lastword");
        if (rule.equals("sha256")) {
          measure(rule, "jdk", "JDK's digest");
        } else {
          measure(rule, "kafka", "Kafka's murmur2");
        }
      }
    }
  }

  private static void measure(String rule, String method, String contender) throws RunnerException {
    RunResult run =
        new Runner(
                new OptionsBuilder()
                    .include(PerRecord.class.getName() + "." + method)
                    .param("rule", rule)
                    .param("pattern", System.getProperty("lastword.keys", "%d"))
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    Figures.record("partitioner, " + rule, contender, run.getPrimaryResult().getScore(), "ns");
    double bytes = run.getSecondaryResults().get("gc.alloc.rate.norm").getScore();
    Figures.record("partitioner allocation, " + rule, contender, bytes, "B/op");
  }
}
