package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// page renders an index of root's commands, and then a section for each.
func page(root *cobra.Command) string {
	commands := available(root)
	var out strings.Builder
	out.WriteString("# Commands\n\n<!-- Generated from the program's help by `go run ./scripts/reference`. Do not edit. -->\n\n")
	out.WriteString("| command | does |\n|---|---|\n")
	for _, cmd := range commands {
		fmt.Fprintf(&out, "| [`%[1]s`](#%[1]s) | %s |\n", cmd.Name(), cell(prose(cmd.Short)))
	}
	fmt.Fprintf(&out, "\nEvery command takes `--help`, and `%s --version` prints the release.\n", root.Name())
	for _, cmd := range commands {
		out.WriteString("\n" + section(cmd))
	}
	return out.String()
}

func available(parent *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(parent.Commands()), func(cmd *cobra.Command) bool { return !cmd.IsAvailableCommand() })
}

func section(cmd *cobra.Command) string {
	blocks := []string{"## " + cmd.Name(), "`" + synopsis(cmd) + "`"}
	for _, block := range []string{description(cmd.Long), flagTable(cmd), examples(cmd.Example)} {
		if block != "" {
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func synopsis(cmd *cobra.Command) string {
	var choices []string
	for _, sub := range available(cmd) {
		choices = append(choices, sub.Name())
	}
	return strings.TrimSpace(strings.TrimSuffix(cmd.UseLine(), " [flags]") + " " + strings.Join(choices, "|"))
}

// description keeps the layout of paragraphs with indented lines, which Markdown would join.
func description(long string) string {
	paragraphs := strings.Split(strings.TrimSpace(long), "\n\n")
	for i, paragraph := range paragraphs {
		if strings.Contains("\n"+paragraph, "\n ") {
			paragraphs[i] = "```\n" + paragraph + "\n```"
		} else {
			paragraphs[i] = prose(paragraph)
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

func flagTable(cmd *cobra.Command) string {
	var rows strings.Builder
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Hidden || f.Name == "help" {
			return
		}
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + value)
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		usage = prose(usage)
		if !slices.Contains([]string{"", "false", "0", "[]"}, f.DefValue) {
			usage += " (default `" + f.DefValue + "`)"
		}
		fmt.Fprintf(&rows, "\n| `%s` | %s |", cell(name), cell(usage))
	})
	if rows.Len() == 0 {
		return ""
	}
	return "| flag | does |\n|---|---|" + rows.String()
}

func examples(text string) string {
	if text == "" {
		return ""
	}
	return "```sh" + strings.ReplaceAll("\n"+text, "\n  ", "\n") + "\n```"
}

// prose keeps help text from being read as HTML or emphasis.
func prose(text string) string { return strings.NewReplacer("<", `\<`, "*", `\*`).Replace(text) }

func cell(text string) string { return strings.NewReplacer("|", `\|`, "\n", " ").Replace(text) }
