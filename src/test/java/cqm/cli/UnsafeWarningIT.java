package cqm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

class UnsafeWarningIT {
    @Test
    @EnabledForJreRange(minVersion = 24)
    void connectingWithoutTheLauncherDrawsNoWarning(@TempDir Path folder) throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = silent.getInetAddress().getHostAddress() + ":" + silent.getLocalPort();
            Files.writeString(folder.resolve("connect.cqm"), "connect " + address);
            Invocation run = Program.run(folder, Map.of(), Program.cqm(folder, "run", "--effects", "connect.cqm"));
            assertThat(run.err()).contains(address).doesNotContain("WARNING");
        }
    }
}
