package lastword.source.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import lastword.source.config.BadSetting;
import lastword.source.config.Settings;
import org.junit.jupiter.api.Test;

class SetbacksTest {
  private final BadSetting noKey = new BadSetting(Settings.TABLES, "no key");

  private final Setbacks setbacks = new Setbacks();

  @Test
  void aTableThatStaysUnfitStopsTheTaskAfterAMinuteEachTime() {
    for (long start : new long[] {0, 1000}) {
      setbacks.clear(1);
      assertThat(setbacks.waitsForTable(noKey, SECONDS.toNanos(start))).isTrue();
      assertThat(setbacks.waitsForTable(noKey, SECONDS.toNanos(start + 59))).isTrue();
      assertThat(setbacks.waitsForTable(noKey, SECONDS.toNanos(start + 60))).isFalse();
    }
  }

  @Test
  void aTaskThatHasNotStreamedAndOtherSettingsGetNoTime() {
    assertThat(setbacks.waitsForTable(noKey, 0)).isFalse();
    setbacks.clear(1);
    assertThat(setbacks.waitsForTable(new BadSetting(Settings.SLOT, "taken"), 0)).isFalse();
  }
}
