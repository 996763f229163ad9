// The least program around Apache Avro's Java checker. Its arguments are pairs of files, the old one first.
import java.io.File;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

public class AvroJob {
  public static void main(String[] paths) throws IOException {
    for (int at = 0; at < paths.length; at += 2) {
      Schema writer = new Schema.Parser().parse(new File(paths[at]));
      Schema reader = new Schema.Parser().parse(new File(paths[at + 1]));
      System.out.println(SchemaCompatibility.checkReaderWriterCompatibility(reader, writer).getType());
    }
  }
}
