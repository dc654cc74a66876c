package io.github.navlab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class YamlTest {
    private static Yaml parse(String text) {
        return Yaml.parse(Path.of("a.yaml"), text);
    }

    @Test
    void valuesKeepTheirTextAndLine() {
        Yaml root = parse("---\na: &n [1, '2', .5]\nb:\n  c: Yes\nd: *n\ne: ~\n---\n");
        assertThat(root.get("d").items()).extracting(Yaml::number).containsExactly(1.0, 2.0, 0.5);
        assertThat(root.get("a").items()).extracting(Yaml::isQuoted).containsExactly(false, true, false);
        assertThat(root.get("b").line()).isEqualTo(3);
        assertThat(root.get("b").get("c").flag()).isTrue();
        assertThat(root.find("e")).isEmpty();
    }

    @Test
    void aWrongShapeNamesItsLine() {
        assertThatThrownBy(() -> parse("a: 1\nb: 0,5\n").get("b").number())
                .hasMessageStartingWith("a.yaml:2: 'b' holds '0,5'");
        assertThatThrownBy(() -> parse("a: 1.5").get("a").integer()).hasMessageContaining("a whole number");
        assertThatThrownBy(() -> parse("Levels: 1").get("levels")).hasMessageContaining("Correct 'Levels'");
        assertThatThrownBy(() -> parse("a: 1\na: 2").get("a"))
                .hasMessageStartingWith("a.yaml:2: 'a' is already set on line 1");
        assertThatThrownBy(() -> parse("a:\n\tb: 1")).hasMessageStartingWith("a.yaml:2: this is not valid YAML");
        assertThatThrownBy(() -> parse("# nothing")).hasMessageContaining("empty");
        assertThatThrownBy(() -> parse("a: 1\n---\nb: 2")).hasMessageContaining("second YAML document");
    }

    @Test
    void nestingAndAliasesAreLimited() {
        assertThatThrownBy(() -> parse("[".repeat(100_000))).hasMessageContaining("nested deeper");
        assertThatThrownBy(() -> parse("a: &a [*a]"))
                .hasMessageStartingWith("a.yaml:1: this alias has no finished anchor");
        String half = "[".repeat(40) + "%s" + "]".repeat(40);
        assertThatThrownBy(() -> parse("a: &a " + half.formatted("x") + "\nb: " + half.formatted("*a")))
                .hasMessageStartingWith("a.yaml:2: nested deeper");
        assertThat(parse("z: " + half.formatted("x") + "\na: &a [x]\nb: " + half.formatted("*a"))
                        .map())
                .hasSize(3);
        StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            laughs.append(Text.format("a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1));
        }
        assertThatThrownBy(() -> parse(laughs.toString())).hasMessageContaining("with aliases expanded");
    }

    @Test
    void aValueOfMillionsOfCharactersIsReadWhole() {
        assertThat(Yaml.parse(Path.of("long.yaml"), "k: " + "x".repeat(5_000_000))
                        .get("k")
                        .text())
                .hasSize(5_000_000);
    }

    @Test
    void whatPastingLeavesBehindIsNamed() {
        assertThatThrownBy(() -> parse("```yaml\na: 1\n```\n"))
                .hasMessageStartingWith("a.yaml:1: this is a Markdown fence");
        for (String line : new String[] {"\u00a0\u00a0b: 1", "  b:\u00a01", "  - [1,\u00a02]"}) {
            assertThatThrownBy(() -> parse("a:\n" + line + "\n"))
                    .hasMessageStartingWith("a.yaml:2: this line has a no-break space");
        }
        assertThat(parse("# note:\u00a0x\na: 5\u00a0m `b`\n").get("a").text()).isEqualTo("5\u00a0m `b`");
    }

    @Test
    void tooManyValuesAreRefusedBeforeParsing() {
        assertThatThrownBy(() -> parse("}" + "0,".repeat(Limits.YAML_NODES + 1)))
                .hasMessageContaining("limit of 3,000,000 values");
    }

    @Test
    void theManyAliasesOfAGeneratedFileAreRead() {
        Yaml lanes = parse("- &id001 {speed_limit: 2}\n" + "- *id001\n".repeat(5000));
        assertThat(lanes.items())
                .hasSize(5001)
                .allMatch(lane -> lane.get("speed_limit").number() == 2);
    }
}
