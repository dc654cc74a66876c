package io.github.navlab.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.io.InputException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BehaviorTreeTest {
    @Test
    void aNodeThatIsNotModelledIsNamedWithTheLineOfItsOpening() {
        BehaviorTree tree = BehaviorTree.parse("""

                <!-- two lines
                     with -- dashes --->
                <?xml version="1.0"?>
                <root main_tree_to_execute="Main">
                  <BehaviorTree ID="Main">
                    <Sequence>
                      <Action ID="Dock"
                              station="a"/>
                      <SubTree ID="Other"/>
                    </Sequence>
                  </BehaviorTree>
                  <BehaviorTree ID="Other"><Backup/></BehaviorTree>
                  <TreeNodesModel><Action ID="Dock"/></TreeNodesModel>
                </root>
                """);
        assertThat(tree.warnings())
                .containsExactly(
                        "tree:8: 'Dock' is not modelled.", "tree:13: 'Backup' is not modelled. Did you mean 'BackUp'?");
        assertThatThrownBy(() -> tree.requireModelled(Set.of()))
                .hasMessageContaining("Dock (line 8), Backup (line 13)");
    }

    @Test
    void noEntityIsLoaded(@TempDir Path folder) {
        Path other = Fixtures.write(folder, "other.txt", "contents");
        Path file = Fixtures.write(
                folder, "tree.xml", "<!DOCTYPE r [<!ENTITY e SYSTEM \"" + other.toUri() + "\">]>\n<Wait>&e;</Wait>");
        assertThatThrownBy(() -> BehaviorTree.read(file))
                .hasMessageContaining("tree.xml:1: a DOCTYPE is not read")
                .hasMessageNotContaining("contents");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <!-- nothing -->                                              | holds no tree
            <Sequence><Wait></Sequence>                                   | must be terminated
            <launch/>                                                     | no behaviour tree
            <root/>                                                       | holds no <BehaviorTree>
            <root><include path="b.xml"/></root>                          | is not followed
            <root main_tree_to_execute="man"><BehaviorTree ID="main"/></root> | Did you mean 'main'
            <root><BehaviorTree ID="a"><SubTree ID="a"/></BehaviorTree></root> | calls itself
            <RecoveryNode><Wait/></RecoveryNode>                          | holds 1 node here, but takes 2
            <RoundRobin/>                                                 | at least 1
            """)
    void aBrokenTreeGetsOneMessage(String xml, String message) {
        assertThatThrownBy(() -> BehaviorTree.parse(xml))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void nestingAndExpansionAreLimited() {
        assertThatThrownBy(() -> BehaviorTree.parse("<Sequence>".repeat(100_000)))
                .hasMessageContaining("limit of 64 levels");
        StringBuilder xml = new StringBuilder("<root main_tree_to_execute='t0'>");
        for (int i = 0; i < 10; i++) {
            xml.append("<BehaviorTree ID='t" + i + "'><Sequence>" + ("<SubTree ID='t" + (i + 1) + "'/>").repeat(10)
                    + "</Sequence></BehaviorTree>");
        }
        assertThatThrownBy(() -> BehaviorTree.parse(xml + "<BehaviorTree ID='t10'><Wait/></BehaviorTree></root>"))
                .hasMessageContaining("limit of 10,000 nodes");
    }
}
