package simtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"rpsbot/internal/discordsim"
)

const specURL = "urn:discord:openapi"

// Discord's docs, and discordgo, give this one field as a string of digits,
// while the OpenAPI file gives the integer. It is validated as that integer.
var quotedPermissions = regexp.MustCompile(`("default_member_permissions":)"(\d+)"`)

// api is Discord's OpenAPI description. It is large, so each file is read
// once, and each route's schema is compiled when first needed.
type api struct {
	paths map[string]map[string]json.RawMessage // by path and method

	mu       sync.Mutex
	compiler *jsonschema.Compiler // keeps what it has compiled
}

type operation struct {
	Parameters  []parameter `json:"parameters"`
	RequestBody *struct{}   `json:"requestBody"`
}

type parameter struct {
	Name string `json:"name"`
}

var apis sync.Map // by file name

func loadAPI(file string) (*api, error) {
	load, _ := apis.LoadOrStore(file, sync.OnceValues(func() (*api, error) { return readAPI(file) }))
	return load.(func() (*api, error))()
}

func readAPI(file string) (*api, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var index struct {
		Paths map[string]map[string]json.RawMessage `json:"paths"`
	}
	if err := json.Unmarshal(data, &index); err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	a := &api{paths: index.Paths, compiler: jsonschema.NewCompiler()}
	return a, a.compiler.AddResource(specURL, document)
}

// validate checks a call's path, method, query and body.
func (a *api) validate(call discordsim.Call) error {
	path, method := a.template(call.Path), strings.ToLower(call.Method)
	var op operation
	if json.Unmarshal(a.paths[path][method], &op) != nil {
		return fmt.Errorf("OpenAPI has no %s %s", call.Method, call.Path)
	}
	for name := range call.Query {
		if !slices.Contains(op.Parameters, parameter{name}) {
			return fmt.Errorf("OpenAPI has no query parameter %q here", name)
		}
	}
	if op.RequestBody == nil {
		return nil
	}
	schema, err := a.schema(path, method)
	if err != nil {
		return err
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(quotedPermissions.ReplaceAll(call.Body, []byte("$1$2"))))
	if err == nil {
		err = schema.Validate(body)
	}
	if err != nil {
		return fmt.Errorf("OpenAPI refuses %s: %w", call.Body, err)
	}
	return nil
}

// template returns the described path that fits with the fewest variables.
func (a *api) template(path string) string {
	fits := func(want, got string) bool { return want == got || strings.HasPrefix(want, "{") }
	best, segments := "", strings.Split(path, "/")
	for template := range a.paths {
		if slices.EqualFunc(strings.Split(template, "/"), segments, fits) &&
			(best == "" || strings.Count(template, "{") < strings.Count(best, "{")) {
			best = template
		}
	}
	return best
}

func (a *api) schema(path, method string) (*jsonschema.Schema, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	pointer := url.PathEscape(strings.ReplaceAll(path, "/", "~1"))
	return a.compiler.Compile(specURL + "#/paths/" + pointer + "/" + method + "/requestBody/content/application~1json/schema")
}
