package cqm.command.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalFileTest {
    @TempDir
    Path folder;

    private static Map<String, String> read(Path path) throws IOException {
        try (JournalFile file = JournalFile.claim(path)) {
            return file.read();
        }
    }

    @Test
    void aFileCutAnywhereGivesItsLastWholeRecord() throws IOException {
        Path path = folder.resolve("whole");
        Random random = new Random(1);
        String[] pieces = {"a", "b\n", "é", "😀", "😁", ""};
        TreeMap<Long, Map<String, String>> bySize = new TreeMap<>();
        try (JournalFile file = JournalFile.create(path, Map.of("model", List.of("")))) {
            bySize.put(file.size(), Map.of("model", ""));
            for (int i = 0; i < 25; i++) {
                List<String> parts = random.ints(random.nextInt(6), 0, pieces.length)
                        .mapToObj(n -> pieces[n])
                        .toList();
                String text = String.join("", parts);
                boolean other = i % 3 == 0;
                file.append(other ? Map.of("model", parts, "other", List.of("😀")) : Map.of("model", parts));
                bySize.put(file.size(), other ? Map.of("model", text, "other", "😀") : Map.of("model", text));
            }
        }
        byte[] bytes = Files.readAllBytes(path);
        for (long size = bySize.firstKey(); size <= bytes.length; size++) {
            Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, (int) size));
            assertThat(read(cut)).isEqualTo(bySize.floorEntry(size).getValue());
        }
    }

    @Test
    void aDamagedLastRecordIsLeftOut() throws IOException {
        Path path = folder.resolve("journal");
        try (JournalFile file = JournalFile.create(path, Map.of("model", List.of("first")))) {
            file.append(Map.of("model", List.of("second")));
        }
        byte[] bytes = Files.readAllBytes(path);
        bytes[bytes.length - 1] = 0;
        assertThat(read(Files.write(path, bytes))).isEqualTo(Map.of("model", "first"));
    }

    /** These bytes must open in every later release. */
    @Test
    void readsFormatOne() throws IOException {
        byte[] bytes = HexFormat.of()
                .parseHex(
                        "63716d206a6f75726e616c20310a0000002ab200cb1e000000056d6f64656c000000000000000000000015656e746974"
                                + "7920412028696420696e74206b65792900000016d2ce620c000000056d6f64656c000000070000000d0000000142");
        assertThat(read(Files.write(folder.resolve("old"), bytes))).isEqualTo(Map.of("model", "entity B (id int key)"));
    }

    @Test
    void refusesALaterFormat() throws IOException {
        Path path = Files.write(folder.resolve("new"), "cqm journal 2\n".getBytes(UTF_8));
        assertThatThrownBy(() -> read(path)).hasMessageContaining("later version");
    }

    @Test
    void isPrivateAndLockedWhileOpen() throws IOException {
        Path path = folder.resolve("journal");
        try (JournalFile file = JournalFile.create(path, Map.of("model", List.of("x")))) {
            assertThat(file.size()).isPositive();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .isEqualTo("rw-------");
            assertThat(JournalFile.claim(path)).isNull();
        }
    }
}
