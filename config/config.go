// Package config turns the environment and a .env file into checked settings.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
)

// Config is the bot's settings.
type Config struct {
	Token       string // without "Bot "
	APIURL      string // without a trailing slash
	DatabaseURL string
	PrivacyURL  string
	SupportURL  string
	TurnTime    time.Duration
	ShardCount  int   // 0 for Discord's advice
	ShardIDs    []int // ascending; nil for all
	HTTPAddr    string
	LogLevel    slog.Level
	LogJSON     bool
}

// A setting is one variable. Its error ends a sentence that starts with the
// name, and never quotes the value, which could be a misplaced secret.
type setting struct {
	name     string
	fallback string
	set      func(c *Config, value string) error
}

var turnTime = setting{"RPS_TURN_TIME", "2m", setTurnTime}

var settings = []setting{
	{"DISCORD_TOKEN", "", setToken},
	{"PRIVACY_URL", "", func(c *Config, value string) error { return setLink(&c.PrivacyURL, value) }},
	{"SUPPORT_URL", "", func(c *Config, value string) error { return setLink(&c.SupportURL, value) }},
	{"DATABASE_URL", "rpsbot.db", setDatabase},
	turnTime,
	{"LOG_LEVEL", "info", setLogLevel},
	{"LOG_FORMAT", "text", setLogFormat},
	{"HTTP_ADDR", "", setHTTPAddr},
	{"SHARD_COUNT", "", setShardCount},
	{"SHARD_IDS", "", setShardIDs}, // after SHARD_COUNT, which bounds it
	{"DISCORD_API_URL", "https://discord.com/api/v10", setAPIURL},
}

// Load reads each setting from getenv or, if it is empty there, from the file
// at path, which need not exist. The error has a line for each bad setting.
// Those are left zero and the others filled in, for a caller that needs only
// some. A file that cannot be read leaves them all zero.
func Load(getenv func(string) string, path string) (Config, error) {
	file, err := readFile(path)
	if err != nil {
		return Config{}, err
	}
	var c Config
	var problems []error
	for _, s := range settings {
		problems = append(problems, s.apply(&c, cmp.Or(tidy(getenv(s.name)), tidy(file[s.name]))))
	}
	err = errors.Join(problems...)
	if file == nil && errors.Is(err, errNoToken) {
		err = errors.Join(err, missingFile(path))
	}
	return c, err
}

// TurnTime reads that one setting from getenv.
func TurnTime(getenv func(string) string) (time.Duration, error) {
	var c Config
	err := turnTime.apply(&c, tidy(getenv(turnTime.name)))
	return c.TurnTime, err
}

func (s setting) apply(c *Config, value string) error {
	if err := s.set(c, cmp.Or(value, s.fallback)); err != nil {
		return fmt.Errorf("%s %w", s.name, err)
	}
	return nil
}

// wrapping is what copying and pasting puts around a value: spaces, visible or
// not, quotes that no shell has removed, and a placeholder's brackets.
const wrapping = " \t\r\n\u00a0\u200b\ufeff\"'`“”‘’<>"

func tidy(value string) string { return strings.Trim(value, wrapping) }
