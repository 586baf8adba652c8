package config

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const token = "MTIz.s3cr3t.t0k_en-x"

type env map[string]string

func load(t *testing.T, e env, file string) (Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".env")
	if file != "" {
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(func(name string) string { return e[name] }, path)
}

func defaults() Config {
	return Config{Token: token, APIURL: "https://discord.com/api/v10", DatabaseURL: "rpsbot.db", TurnTime: 2 * time.Minute}
}

func wantConfig(t *testing.T, e env, file string, want Config) {
	t.Helper()
	got, err := load(t, e, file)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%q and file %q: %v\n%s", e, file, err, diff)
	}
}

func TestEverySettingIsRead(t *testing.T) {
	wantConfig(t, env{
		"DISCORD_TOKEN": token, "DISCORD_API_URL": "http://localhost:1/api/v10/", "DATABASE_URL": `"postgres://ann@localhost/rps"`,
		"PRIVACY_URL": "https://example.org/privacy", "SUPPORT_URL": " https://example.org/help ", "RPS_TURN_TIME": "1M 30s",
		"SHARD_COUNT": "8", "SHARD_IDS": "7, 0 - 2,1", "HTTP_ADDR": ":8080", "LOG_LEVEL": "Warning", "LOG_FORMAT": "JSON",
	}, "", Config{
		Token: token, APIURL: "http://localhost:1/api/v10", DatabaseURL: "postgres://ann@localhost/rps",
		PrivacyURL: "https://example.org/privacy", SupportURL: "https://example.org/help", TurnTime: 90 * time.Second,
		ShardCount: 8, ShardIDs: []int{0, 1, 2, 7}, HTTPAddr: ":8080", LogLevel: slog.LevelWarn, LogJSON: true,
	})
}

func TestATokenWorksHoweverItIsPasted(t *testing.T) {
	for _, form := range []string{"T", " T ", `"T"`, "'T'", "“T”", "Bot T", "bot  T", `"Bot T"`, `Bot "T"`, "T\u200b", "<T>"} {
		pasted := strings.Replace(form, "T", token, 1)
		wantConfig(t, env{"DISCORD_TOKEN": pasted}, "", defaults())
		wantConfig(t, nil, "DISCORD_TOKEN="+pasted, defaults())
	}
}

func TestAFileWorksHoweverItIsSaved(t *testing.T) {
	text := "# Settings\r\nexport discord_token = " + token + " # secret\r\n\r\nDATABASE_URL=C:\\new\\Zoë's.db\r\nOTHER=1"
	want := defaults()
	want.DatabaseURL = `C:\new\Zoë's.db`
	wantConfig(t, nil, text, want)
	wantConfig(t, nil, "\ufeff"+text, want)
	wantConfig(t, nil, strings.ReplaceAll(text, "\n", ""), want)
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		wantConfig(t, nil, wide, want)
	}
}

func TestALineWorksHoweverItIsWritten(t *testing.T) {
	for _, file := range []string{
		"\"DISCORD_TOKEN=%s\" \r\n", // as echo writes it in Command Prompt
		"\u200bDISCORD_TOKEN=%s",
		"DISCORD_TOKEN=%s\nDISCORD_TOKEN=\n",
		"DISCORD_TOKEN=old\nDISCORD_TOKEN=%s",
		"DISCORD_TOKEN=%s\nDATABASE_URL= # later\nPRIVACY_URL=# later",
	} {
		wantConfig(t, nil, fmt.Sprintf(file, token), defaults())
	}
}

func TestAValueIsTakenAsWritten(t *testing.T) {
	for _, value := range []string{`C:\new\rps.db`, `\\nas\$DATA\rps.db`, "$HOME/rps.db", "postgres://ann:pa$SW0RD@localhost/rps"} {
		want := defaults()
		want.DatabaseURL = value
		for _, quote := range []string{"", `"`, "'"} {
			wantConfig(t, env{"DISCORD_TOKEN": token}, "DATABASE_URL="+quote+value+quote, want)
		}
	}
}

func TestWithNoTokenAMissingFileIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), ".env")
	wantLastLine := func(want string) {
		t.Helper()
		if _, err := Load(func(string) string { return "" }, path); err == nil || !strings.HasSuffix(err.Error(), "\n"+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	wantLastLine("there is no file " + path)
	if err := os.WriteFile(path+".txt", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wantLastLine(path + ".txt has the wrong name: rename it to .env")
}

func TestTheEnvironmentWinsUnlessEmpty(t *testing.T) {
	wantConfig(t, env{"DISCORD_TOKEN": "", "LOG_LEVEL": "info"}, "DISCORD_TOKEN="+token+"\nLOG_LEVEL=debug", defaults())
}

func TestABadLineIsNumberedButNotQuoted(t *testing.T) {
	for _, line := range []string{"BAD-KEY=1", "stray", token, `DISCORD_TOKEN="` + token, "set DISCORD_TOKEN=" + token} {
		for _, rest := range []string{"", "\nDISCORD_TOKEN=" + token} {
			_, err := load(t, nil, "# Settings\n"+line+rest)
			if err == nil || !strings.Contains(err.Error(), "line 2") || strings.Contains(err.Error(), "s3cr3t") {
				t.Errorf("%q: %v", line+rest, err)
			}
		}
	}
}

func TestABadValueIsRefusedByName(t *testing.T) {
	for name, values := range map[string][]string{
		"DISCORD_TOKEN":   {"", `""`, "123456789012345678", "your token here", "tökén"},
		"DISCORD_API_URL": {"discord.com", "ftp://localhost", "http://localhost/?v=10"},
		"DATABASE_URL":    {"mysql://localhost/rps", "postgres://localhost:port/rps", "sqlite:///rps.db", ":memory:"},
		"PRIVACY_URL":     {"example.org", "javascript:alert(1)", "https://example.org/a b"},
		"SUPPORT_URL":     {"https://", "https://example.org/" + strings.Repeat("a", 500)},
		"RPS_TURN_TIME":   {"90", "999ms", "10m1s", "-1m"},
		"SHARD_COUNT":     {"0", "-1", "two", "99999999"},
		"SHARD_IDS":       {"4", "3-1", "0-4", "-1", "0,,1", "0-999999999"},
		"HTTP_ADDR":       {"8080", "localhost", ":70000", "http://localhost:8080"},
		"LOG_LEVEL":       {"loud"},
		"LOG_FORMAT":      {"xml"},
	} {
		for _, value := range values {
			e := env{"DISCORD_TOKEN": token, "SHARD_COUNT": "4"}
			e[name] = value
			if _, err := load(t, e, ""); err == nil || !strings.HasPrefix(err.Error(), name+" ") {
				t.Errorf("%s=%s: %v", name, value, err)
			}
		}
	}
}

func TestAllProblemsComeTogetherWithoutTheirValues(t *testing.T) {
	e := env{}
	for _, s := range settings {
		e[s.name] = "x s3cr3t://"
	}
	_, err := load(t, e, "")
	if err == nil || strings.Contains(err.Error(), "s3cr3t") {
		t.Fatalf("got %v", err)
	}
	if lines := strings.Split(err.Error(), "\n"); len(lines) != len(settings) {
		t.Errorf("got %d problems for %d bad settings:\n%v", len(lines), len(settings), err)
	}
}

func TestTheExampleAndTheManualListEverySettingAndDefault(t *testing.T) {
	want := map[string]string{}
	for _, s := range settings {
		want[s.name] = s.fallback
	}
	for path, entry := range map[string]string{
		"../.env.example":    `(?m)^#?([A-Z_]+)=(\S*)`,
		"../docs/hosting.md": "(?m)^\\| `([A-Z_]+)` \\| (?:`(.*?)`)?",
	} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]string{}
		for _, found := range regexp.MustCompile(entry).FindAllStringSubmatch(string(text), -1) {
			got[found[1]] = found[2]
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s is out of step:\n%s", path, diff)
		}
	}
}

func TestTheExampleNeedsOnlyAToken(t *testing.T) {
	example, err := os.ReadFile("../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	wantConfig(t, nil, strings.Replace(string(example), "DISCORD_TOKEN=", "DISCORD_TOKEN="+token, 1), defaults())
}
