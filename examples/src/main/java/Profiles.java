import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** An ordinary producer, with one setting more. Argument: Kafka's address. */
public final class Profiles {
  public static void main(String[] arguments) throws ExecutionException, InterruptedException {
    Properties settings = new Properties();
    settings.put("bootstrap.servers", arguments[0]);
    settings.put("partitioner.class", "lastword.partitioner.ModuloPartitioner");
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      send(producer, "5", "Active");
      send(producer, "6", "Active");
      send(producer, "5", "Away");
    }
  }

  private static void send(Producer<String, String> producer, String user, String status)
      throws ExecutionException, InterruptedException {
    var record = new ProducerRecord<>("user-profiles", user, "{\"status\":\"" + status + "\"}");
    System.out.println("user " + user + " is in partition " + producer.send(record).get().partition());
  }
}
