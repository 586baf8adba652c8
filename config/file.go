package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

	// godotenv drops $NAME and reads \ as an escape, which would silently change
	// a password or a Windows path. Two noncharacters stand in while it parses.
	hide   = strings.NewReplacer("$", "\ufdd0", `\`, "\ufdd1")
	reveal = strings.NewReplacer("\ufdd0", "$", "\ufdd1", `\`)
)

// readFile returns the variables of a .env file by upper-case name, or nil if
// there is no file.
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
	values := map[string]string{}
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		if !readLine(line, values) {
			return nil, fmt.Errorf("%s, line %d: write each setting on one line as NAME=value with any quote closed, "+
				"start a comment with #, and save as plain text in UTF-8", path, i+1)
		}
	}
	return values, nil
}

// readLine adds the line's variable to values, and reports whether the line is
// well formed. It drops godotenv's error, which quotes the line, token and all.
func readLine(line string, values map[string]string) bool {
	parsed, err := godotenv.Unmarshal(hide.Replace(strings.TrimLeft(line, wrapping)))
	for name, value := range parsed {
		// godotenv lets a stray word through, alone or before a name.
		if len(strings.Fields(name)) != 1 {
			return false
		}
		// The example's empty line must not undo one added above it. With no
		// value, godotenv takes the line's comment for one.
		if value != "" && !strings.HasPrefix(value, "#") {
			values[strings.ToUpper(name)] = reveal.Replace(value)
		}
	}
	return err == nil
}

// missingFile says where the file was looked for.
func missingFile(path string) error {
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	// Notepad adds this ending, and Windows then hides it.
	if _, err := os.Stat(path + ".txt"); err == nil {
		return fmt.Errorf("%s.txt has the wrong name: rename it to %s", path, filepath.Base(path))
	}
	return fmt.Errorf("there is no file %s", path)
}
