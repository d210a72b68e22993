package plugins

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"git-ws/cmd/internal/service"
)

const vsixName = "git-ws.vsix"

// vsix is the extension for VS Code, with what its package.json says of it.
type vsix struct {
	Name, Publisher, Version, DisplayName, Description string

	files Files
}

func readVSIX(sources fs.FS) (v vsix, err error) {
	if v.files, err = shipped(sources, service.VSCode); err != nil {
		return v, err
	}
	if err := json.Unmarshal([]byte(v.files["package.json"]), &v); err != nil {
		return v, fmt.Errorf("read the extension's package.json: %w", err)
	}
	return v, nil
}

func (v vsix) id() string { return v.Publisher + "." + v.Name }

// pack makes the archive that the editor installs, under a version.
func (v vsix) pack(version string) (string, error) {
	var manifest map[string]json.RawMessage
	if err := json.Unmarshal([]byte(v.files["package.json"]), &manifest); err != nil {
		return "", err
	}
	manifest["version"] = fmt.Appendf(nil, "%q", version)
	versioned, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return "", err
	}
	parts := Files{"extension.vsixmanifest": v.manifest(version)}
	for name, content := range v.files {
		parts["extension/"+name] = content
	}
	parts["extension/package.json"] = string(versioned)
	parts["[Content_Types].xml"] = contentTypes(parts)

	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range parts.names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)} // so that builds are alike
		header.SetMode(0o644)
		part, err := archive.CreateHeader(header)
		if err != nil {
			return "", err
		}
		if _, err := io.WriteString(part, parts[name]); err != nil {
			return "", err
		}
	}
	err = archive.Close()
	return packed.String(), err
}

func (v vsix) manifest(version string) string {
	escape := html.EscapeString
	return fmt.Sprintf(`<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="%s" Version="%s" Publisher="%s"/>
    <DisplayName>%s</DisplayName>
    <Description>%s</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
`, escape(v.Name), escape(version), escape(v.Publisher), escape(v.DisplayName), escape(v.Description))
}

// contentTypes is the part that the format requires, with an entry for each ending of a name.
func contentTypes(parts Files) string {
	entries := map[string]bool{}
	for name := range parts {
		if ending := path.Ext(name); ending != "" {
			entries[fmt.Sprintf(`<Default Extension="%s" ContentType="application/octet-stream"/>`, html.EscapeString(ending))] = true
		}
	}
	return `<?xml version="1.0" encoding="utf-8"?><Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		strings.Join(slices.Sorted(maps.Keys(entries)), "") + "</Types>\n"
}
