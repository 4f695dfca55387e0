package cqm.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestionsTest {
    private static final List<String> NAMES = List.of("status", "id", "start_date", "Hotel");

    @ParameterizedTest
    @CsvSource({"stauts,status", "statu,status", "HOTLE,Hotel", "di,id", "start,start_date", "hotels,Hotel"})
    void findsTheNameThatWasMeant(String typed, String meant) {
        assertThat(Suggestions.closest(typed, NAMES)).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "price", "at", ""})
    void staysSilentWhenNothingIsNear(String typed) {
        assertThat(Suggestions.didYouMean(typed, NAMES)).isNull();
    }

    @Test
    void allowsThreeSlipsOfAnyKindInALongName() {
        List<String> names = List.of("registration_timestamp");
        assertThat(Suggestions.closest("rgeistraton_timestampp", names)).isPresent();
        assertThat(Suggestions.closest("rgeistraton_tinestampp", names)).isEmpty();
    }
}
