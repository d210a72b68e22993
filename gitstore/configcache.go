package gitstore

type configSnapshot struct{ config Config }

// Config returns git's configuration as it is now.
func (r *Repo) Config() (Config, error) {
	records, err := gitIn(r.dir, "config", "--list", "--null").records()
	var config Config
	for _, record := range records {
		if s := parseSetting(record); isKept(s.key) {
			config.settings = append(config.settings, s)
		}
	}
	r.config.Store(&configSnapshot{config})
	return config, err
}
