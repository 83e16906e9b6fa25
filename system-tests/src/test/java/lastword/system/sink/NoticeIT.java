package lastword.system.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import lastword.compaction.catalog.Catalog;
import lastword.system.harness.Rig;
import lastword.system.harness.Topics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The test plays the source, since a real one's notice is a pause, after which any sink looks. */
class NoticeIT {
  private static final String ENTRY =
      """
      {'version':1,'topicId':'%s','loaded':true,'generation':1,'columns':%s,
       'owner':{'connector':'c','system':'1','database':'d','schema':'public','table':'t','slot':'s'},
       'key':{'columns':['id'],'format':'json','signature':'id number','partitioner':'murmur2','partitions':1}}
      """;
  private static final int ROUNDS = 8;

  @RegisterExtension final Rig rig = new Rig();
  private final List<String> columns = new ArrayList<>();

  @Test
  void aColumnThatIsAnnouncedAmidUnbrokenRecordsLosesNoValue() {
    Sink sink = new Sink(rig).topic("t", 1);
    rig.topics().createCompacted(rig.catalogTopic(), 1);
    announce(sink.topic("t"), "id");
    sink.send("t", "{'id':0}", "{'id':0}").start().awaitApplied();
    for (int c = 1; c <= ROUNDS; c++) {
      announce(sink.topic("t"), "c" + c);
      long noticeEnds = System.nanoTime() + Catalog.NOTICE.plusMillis(50).toNanos();
      while (System.nanoTime() - noticeEnds < 0) {
        sink.send("t", "{'id':0}", "{'id':0}");
      }
      sink.send("t", "{'id':%d}".formatted(c), "{'id':%d,'c%<d':1}".formatted(c));
    }
    sink.awaitApplied();
    for (int c = 1; c <= ROUNDS; c++) {
      assertThat(sink.db.count("t where c%d = 1".formatted(c))).as("values in c%d", c).isOne();
    }
  }

  private void announce(String topic, String column) {
    columns.add("{'name':'%s','type':'integer','fallback':'integer'}".formatted(column));
    var found = Topics.get(rig.topics().admin().describeTopics(List.of(topic)).allTopicNames());
    String entry = ENTRY.formatted(found.get(topic).topicId(), columns);
    rig.topics().send(rig.catalogTopic(), "topic/" + topic, Sink.json(entry));
  }
}
