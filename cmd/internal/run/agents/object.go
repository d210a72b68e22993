package agents

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
)

// object is a JSON object of the user's, to be added to. Its other members stay as they are.
type object map[string]json.RawMessage

// objectIn reads the settings that an agent takes from its environment.
func objectIn(variable string) (config object, _ error) {
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv(variable), "{}")), &config); err != nil || config == nil {
		return nil, fmt.Errorf("%s must be a plain JSON object, so that the runner can add to it; mend or unset it", variable)
	}
	return config, nil
}

// get reads a member, if there is one, and reports whether it fits.
func get[T any](o object, key string, value *T) bool {
	return o[key] == nil || string(o[key]) == "null" || json.Unmarshal(o[key], value) == nil
}

func set[T any](o object, key string, value T) (err error) {
	o[key], err = json.Marshal(value)
	return err
}
