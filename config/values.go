package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"rpsbot/internal/store"
)

const (
	minTurnTime = time.Second
	maxTurnTime = 10 * time.Minute
	maxLink     = 512     // Discord's limit for a button's link
	maxShards   = 1 << 16 // enough for over 100 million servers

	howToGetAToken = "open https://discord.com/developers/applications, choose or create your application, " +
		"press Reset Token on its Bot page, and save the line DISCORD_TOKEN=the-token in a file named .env in this folder"
)

var errNoToken = errors.New("is not set: " + howToGetAToken)

var (
	botPrefix = regexp.MustCompile(`(?i)^bot\s+`)
	// tokenShape is loose, since Discord promises none. It keeps out what could
	// not go in a header.
	tokenShape = regexp.MustCompile(`^[!-~]+$`)
	digits     = regexp.MustCompile(`^\d+$`)
	shardRange = regexp.MustCompile(`^\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?$`)
)

func setToken(c *Config, value string) error {
	token := tidy(botPrefix.ReplaceAllString(value, ""))
	switch {
	case token == "":
		return errNoToken
	case digits.MatchString(token):
		return errors.New("looks like an application ID, not a token: " + howToGetAToken)
	case !tokenShape.MatchString(token):
		return errors.New("has a space or another character that no token has: " + howToGetAToken)
	}
	c.Token = token
	return nil
}

func isWebAddress(value string) bool {
	u, err := url.Parse(value)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != "" && !strings.Contains(value, " ")
}

func setLink(link *string, value string) error {
	if value != "" && (!isWebAddress(value) || len(value) > maxLink) {
		return fmt.Errorf("must be a web address that starts with https://, of at most %d characters", maxLink)
	}
	*link = value
	return nil
}

func setAPIURL(c *Config, value string) error {
	if !isWebAddress(value) || strings.ContainsAny(value, "?#") {
		return errors.New("must be a base URL such as http://localhost:8080/api/v10, or empty for Discord itself")
	}
	c.APIURL = strings.TrimRight(value, "/")
	return nil
}

func setDatabase(c *Config, value string) error {
	if err := store.CheckURL(value); err != nil {
		return fmt.Errorf("is not usable: %w", err)
	}
	c.DatabaseURL = value
	return nil
}

func setTurnTime(c *Config, value string) error {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(value, " ", "")))
	if err != nil || d < minTurnTime || d > maxTurnTime {
		return errors.New("must be from 1s to 10m, with its unit, such as 45s or 2m")
	}
	c.TurnTime = d
	return nil
}

func setLogLevel(c *Config, value string) error {
	if strings.EqualFold(value, "warning") {
		value = "warn"
	}
	if c.LogLevel.UnmarshalText([]byte(value)) != nil {
		return errors.New("must be debug, info, warn or error")
	}
	return nil
}

func setLogFormat(c *Config, value string) error {
	c.LogJSON = strings.EqualFold(value, "json")
	if !c.LogJSON && !strings.EqualFold(value, "text") {
		return errors.New("must be text or json")
	}
	return nil
}

func setHTTPAddr(c *Config, value string) error {
	if value == "" || strings.EqualFold(value, "off") {
		return nil
	}
	_, port, err := net.SplitHostPort(value)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return errors.New("must be an address and port such as 127.0.0.1:8080, or :8080 for every network")
	}
	c.HTTPAddr = value
	return nil
}

func setShardCount(c *Config, value string) error {
	if value == "" {
		return nil
	}
	count, err := strconv.Atoi(value)
	if err != nil || count < 1 || count > maxShards {
		return fmt.Errorf("must be a whole number from 1 to %d, or empty for the number that Discord advises", maxShards)
	}
	c.ShardCount = count
	return nil
}

func setShardIDs(c *Config, value string) error {
	if value == "" {
		return nil
	}
	if c.ShardCount == 0 {
		return errors.New("needs a valid SHARD_COUNT, the same in every process")
	}
	wrong := fmt.Errorf("must list shards from 0 to %d, with commas as in 0,1 or as a range such as 0-3", c.ShardCount-1)
	var ids []int
	for part := range strings.SplitSeq(value, ",") {
		ends := shardRange.FindStringSubmatch(part)
		if ends == nil {
			return wrong
		}
		first, _ := strconv.Atoi(ends[1])
		last, err := strconv.Atoi(ends[2])
		if err != nil {
			last = first // not a range
		}
		if first > last || last >= c.ShardCount {
			return wrong
		}
		for id := first; id <= last; id++ {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	c.ShardIDs = slices.Compact(ids)
	return nil
}
