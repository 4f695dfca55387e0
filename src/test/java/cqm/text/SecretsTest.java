package cqm.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "connect db --password hunter2",
                "connect db --user bob --pass=hunter2",
                "connect db -p hunter2",
                "/CONNECT bob:hunter2@db",
                "connect db bob hunter2",
                "connect db password=hunter2",
                "connect db --user bob:hunter2",
                "connect db --user bob hunter2",
                "connect --write bob:hunter2@db",
                "conect db --password hunter2",
                "cqlsh db -u bob -p hunter2",
                "LOGIN bob 'hunter2'",
                "list\13connect db bob hunter2",
                "list\nconnect db -p hunter2\nlist",
                "entity A (id int key); connect db -p hunter2",
                "CREATE ROLE bob WITH PASSWORD = 'it''s hunter2' AND LOGIN = true;",
                "alter user bob with password\n  'hunter2';",
                "create role bob with password = $$hunter2$$;",
                "create role bob with password = 'hunter2"
            })
    void hidesAPassword(String text) {
        assertThat(Secrets.hidden(text)).doesNotContain("hunter2").isNotBlank();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "connect db.example.org:9042 --user bob --write --dc=east --ca /etc/ca.pem",
                "connect --bundle secure.zip",
                "connect [::1]:9042",
                "query manifest: select name from Ticket --passengers of one flight",
                "entity User (id uuid key, password text)",
                "entity Visit (\n  login timestamp key,\n  connect boolean optional,\n  password text\n)",
                "query login: select id from User where name = ? and password = ?"
            })
    void leavesTheRestAlone(String text) {
        assertThat(Secrets.hidden(text)).isEqualTo(text);
    }
}
