package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readFile returns the variables of a .env file, by upper-case name.
func readFile(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	// Notepad and PowerShell mark their encoding with a BOM.
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: save it as UTF-8", path)
	}
	if values, ok := parse(text); ok {
		return values, nil
	}
	bad := slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool {
		_, ok := parse(line)
		return !ok
	})
	return nil, fmt.Errorf("%s, line %d: write each setting as NAME=value with any quote closed, start a comment with #, and save as UTF-8", path, bad+1)
}

// parse drops godotenv's error, which quotes the rest of the file, token and all.
func parse(text string) (values map[string]string, ok bool) {
	parsed, err := godotenv.Unmarshal(text)
	if err != nil {
		return nil, false
	}
	values = map[string]string{}
	for name, value := range parsed {
		// godotenv lets a stray word through, alone or before a name.
		if len(strings.Fields(name)) != 1 {
			return nil, false
		}
		values[strings.ToUpper(name)] = value
	}
	return values, true
}
