package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"git-ws/cmd/internal/cli"
)

// The sections that only git-ws.1 has, before and after its commands and options.
var (
	//go:embed man_opening.md
	opening string
	//go:embed man_closing.md
	closing string
)

// writeManPages writes git-ws.1, and a page for each command, from the words of their help.
func writeManPages(dir, version string) error {
	root := cli.Commands()
	overview := opening + "\n" + prose(root.Long) + commandList(root) + options(root) + "\n" + closing
	if err := writeManPage(dir, version, page(root, overview)); err != nil {
		return err
	}
	for _, cmd := range root.Commands() {
		if cmd.Hidden {
			continue
		}
		child := page(cmd, prose(cmd.Short+".")+prose(cmd.Long)+options(cmd))
		page(root, "").AddCommand(child)
		if err := writeManPage(dir, version, child); err != nil {
			return err
		}
	}
	return nil
}

// page is a command with no flags, whose description is Markdown. Cobra would
// list a flag as --once[=false], and with no name for its value.
func page(cmd *cobra.Command, description string) *cobra.Command {
	bare := &cobra.Command{
		Use:                   cmd.Name() + literal(strings.TrimPrefix(cmd.Use, cmd.Name())),
		Annotations:           cmd.Annotations,
		Short:                 literal(cmd.Short),
		Long:                  description,
		Example:               cmd.Example,
		DisableAutoGenTag:     true,
		DisableFlagsInUseLine: true,
	}
	bare.Flags().AddFlag(&pflag.Flag{Name: "help", Hidden: true}) // or cobra adds its own
	return bare
}

func writeManPage(dir, version string, cmd *cobra.Command) error {
	name := strings.ReplaceAll(cmd.CommandPath(), " ", "-")
	header := &doc.GenManHeader{Title: strings.ToUpper(name), Source: "git ws " + version, Manual: "git ws manual"}
	var text bytes.Buffer
	if err := doc.GenMan(cmd, header, &text); err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, name+".1"), text.Bytes())
}

func commandList(root *cobra.Command) string {
	var list strings.Builder
	list.WriteString("# COMMANDS\n\n")
	for _, group := range root.Groups() {
		fmt.Fprintf(&list, "### %s\n\n", group.Title)
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				fmt.Fprintf(&list, "**%s-%s**(1)\n: %s", root.Name(), cmd.Name(), prose(cmd.Short))
			}
		}
	}
	return list.String()
}

func options(cmd *cobra.Command) string {
	var list strings.Builder
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(flag)
		if flag.Shorthand != "" {
			fmt.Fprintf(&list, "**-%s**, ", flag.Shorthand)
		}
		fmt.Fprintf(&list, "**--%s**", flag.Name)
		switch {
		case value != "" && flag.NoOptDefVal != "":
			fmt.Fprintf(&list, `\[=*%s*\]`, literal(value))
		case value != "":
			fmt.Fprintf(&list, " *%s*", literal(value))
		}
		switch flag.DefValue {
		case "", "false", "0", "0s", "[]":
		default:
			usage += " (default " + flag.DefValue + ")"
		}
		fmt.Fprintf(&list, "\n: %s", prose(usage))
	})
	if list.Len() == 0 {
		return ""
	}
	return "# OPTIONS\n\n" + list.String()
}

// prose makes a paragraph of Markdown from the help's text, in which only backticks are markup.
func prose(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = literal(parts[i])
	}
	return strings.Join(parts, "`") + "\n\n"
}

var literal = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "#", `\#`).Replace
