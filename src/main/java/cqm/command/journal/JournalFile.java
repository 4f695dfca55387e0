package cqm.command.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * One console's journal, locked for as long as it is open. The system drops the lock when a process dies, which is how
 * a journal that was left behind is told from one in use.
 *
 * <p>It holds named texts. Format 1 is the line {@code cqm journal 1} and then records: a length, a CRC-32 and a body.
 * For each text, a body has its name, how many characters of its previous value stay at its start and at its end, and
 * what stands between them. Numbers have four bytes, high first; a string is its length and its UTF-8. Reading stops
 * at the first record that is not whole.
 */
final class JournalFile implements Closeable {
    private static final byte[] HEADER = "cqm journal 1\n".getBytes(UTF_8);

    // Not a FileChannel, which Ctrl-C would close by interrupting the thread.
    private final RandomAccessFile file;
    private Map<String, List<String>> last = Map.of();

    private JournalFile(RandomAccessFile file) {
        this.file = file;
    }

    /** Opens and locks a journal; null if a console has it. */
    static @Nullable JournalFile claim(Path path) throws IOException {
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        boolean locked = false;
        try {
            locked = file.getChannel().tryLock() != null;
            return locked ? new JournalFile(file) : null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return null;
        } finally {
            if (!locked) {
                file.close();
            }
        }
    }

    /** Makes a journal that only its owner can read. What stood at the path stays until the new one is whole. */
    static JournalFile create(Path path, Map<String, List<String>> texts) throws IOException {
        Path temporary = path.resolveSibling(path.getFileName() + ".new");
        Files.deleteIfExists(temporary);
        UserFolders.createPrivateFile(temporary);
        JournalFile journal = requireNonNull(claim(temporary));
        try {
            journal.file.write(HEADER);
            journal.append(texts);
            Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
            return journal;
        } catch (IOException e) {
            journal.close();
            Files.deleteIfExists(temporary);
            throw e;
        }
    }

    /** @param texts each in pieces, of which only those between the first and the last to differ are written */
    void append(Map<String, List<String>> texts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Map.Entry<String, List<String>> text : texts.entrySet()) {
            writeText(out, text.getKey());
            writeChange(out, last.getOrDefault(text.getKey(), List.of()), text.getValue());
        }
        byte[] body = bytes.toByteArray();
        file.write(ByteBuffer.allocate(2 * Integer.BYTES + body.length)
                .putInt(body.length)
                .putInt(checksum(ByteBuffer.wrap(body)))
                .put(body)
                .array());
        last = texts;
    }

    private static void writeChange(DataOutputStream out, List<String> before, List<String> after) throws IOException {
        int most = Math.min(before.size(), after.size());
        int head = 0;
        int headLength = 0;
        while (head < most && before.get(head).equals(after.get(head))) {
            headLength += after.get(head++).length();
        }
        int tail = 0;
        int tailLength = 0;
        while (tail < most - head && before.get(before.size() - tail - 1).equals(after.get(after.size() - tail - 1))) {
            tailLength += after.get(after.size() - ++tail).length();
        }
        out.writeInt(headLength);
        out.writeInt(tailLength);
        writeText(out, String.join("", after.subList(head, after.size() - tail)));
    }

    long size() throws IOException {
        return file.length();
    }

    /** The texts as of the last whole record. */
    Map<String, String> read() throws IOException {
        byte[] bytes = new byte[Math.toIntExact(file.length())];
        file.seek(0);
        file.readFully(bytes);
        if (!Arrays.equals(Arrays.copyOf(bytes, HEADER.length), HEADER)) {
            throw new IOException("it is damaged, or from a later version of cqm");
        }
        ByteBuffer records = ByteBuffer.wrap(bytes).position(HEADER.length);
        Map<String, String> texts = Map.of();
        for (ByteBuffer body = nextBody(records); body != null; body = nextBody(records)) {
            texts = apply(body, texts);
        }
        if (texts.isEmpty()) {
            throw new IOException("it is damaged");
        }
        return texts;
    }

    private static @Nullable ByteBuffer nextBody(ByteBuffer records) {
        if (records.remaining() < 2 * Integer.BYTES) {
            return null;
        }
        int length = records.getInt();
        int checksum = records.getInt();
        if (length <= 0 || length > records.remaining()) {
            return null;
        }
        ByteBuffer body = records.slice(records.position(), length);
        records.position(records.position() + length);
        return checksum(body.duplicate()) == checksum ? body : null;
    }

    private static Map<String, String> apply(ByteBuffer body, Map<String, String> earlier) {
        Map<String, String> texts = new LinkedHashMap<>();
        while (body.hasRemaining()) {
            String name = readText(body);
            String before = earlier.getOrDefault(name, "");
            String head = before.substring(0, body.getInt());
            String tail = before.substring(before.length() - body.getInt());
            texts.put(name, head + readText(body) + tail);
        }
        return texts;
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }

    private static int checksum(ByteBuffer body) {
        CRC32 crc = new CRC32();
        crc.update(body);
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
