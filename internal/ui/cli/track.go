package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
	"openloops/internal/outside/tracker"
)

type trackFlags struct {
	deskFlags
	to              tracker.Name
	project, agenda string
	sync, asJSON    bool
}

func (a *app) trackCommand() *cobra.Command {
	var f trackFlags
	cmd := &cobra.Command{
		Use:   "track [ID...]",
		Short: "File loops as tasks in Kata or Taskwarrior",
		Long: `Track files each loop once, through the tracker's own command, and keeps the link in
your state file. With --sync it reads where each task stands, and comments when its
loop was nudged or answered. It never closes, reopens or edits a task.`,
		Example: `  openloops track 3d0e8384 --to taskwarrior
  openloops track --agenda lee --to kata --project lease
  openloops update && openloops track --sync`,
		Args:              func(_ *cobra.Command, ids []string) error { return f.check(ids) },
		ValidArgsFunction: a.completeIDs(&f.deskFlags, desk.Filter{}),
	}
	choiceFlag(cmd, &f.to, "to", "the tracker", tracker.Kata, tracker.Taskwarrior)
	cmd.Flags().StringVar(&f.project, "project", "", "the `name` of the tracker's project")
	cmd.Flags().StringVar(&f.agenda, "agenda", "", "file all that is open with this `person` as one task")
	cmd.Flags().BoolVar(&f.sync, "sync", false, "read the linked tasks, and comment on what has happened since")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
	return a.onDesk(cmd, &f.deskFlags, func(cmd *cobra.Command, d *desk.Desk, ids []string) error {
		all, err := f.run(cmd.Context(), d, ids)
		if f.asJSON && err == nil {
			return a.printResult(map[string][]desk.Tracked{"tasks": append([]desk.Tracked{}, all...)})
		}
		for _, t := range all {
			a.printTracked(&f, t)
		}
		if len(all) == 0 && err == nil {
			a.printf("No loop is linked to a task.\n")
		}
		return err
	})
}

func (f *trackFlags) check(ids []string) error {
	switch {
	case f.sync && (len(ids) > 0 || f.agenda != ""), len(ids) > 0 && f.agenda != "":
		return fault.New("give IDs, --agenda or --sync, and only one of them")
	case f.sync:
		return nil
	case len(ids) == 0 && f.agenda == "":
		return fault.New("no loop given").Try("openloops track ID --to taskwarrior, with an ID from openloops list")
	case f.to == "":
		return fault.New("no tracker given").Try("--to %s or --to %s", tracker.Kata, tracker.Taskwarrior)
	}
	return nil
}

func (f *trackFlags) run(ctx context.Context, d *desk.Desk, ids []string) ([]desk.Tracked, error) {
	if f.sync {
		return d.SyncTasks(ctx, f.open)
	}
	to, err := f.open(f.to)
	if err != nil {
		return nil, err
	}
	if f.agenda == "" {
		return d.Track(ctx, to, ids...)
	}
	filed, err := d.TrackAgenda(ctx, to, f.agenda)
	if err != nil {
		return nil, err
	}
	return []desk.Tracked{filed}, nil
}

// open is nil for a tracker that --to leaves out.
func (f *trackFlags) open(name tracker.Name) (*tracker.Tracker, error) {
	if f.to != "" && f.to != name {
		return nil, nil
	}
	return tracker.New(tracker.Config{Name: name, Project: f.project, LockPath: filepath.Join(filepath.Dir(f.statePath()), ".openloops-track.lock")})
}

func (a *app) printTracked(f *trackFlags, t desk.Tracked) {
	loops := strings.Join(t.LoopIDs, ", ")
	switch {
	case t.Created:
		a.linef("Filed %s as %s in %s.", loops, t.Short, t.Tracker)
	case f.sync:
		a.linef("%s: %s in %s is %s.", loops, t.Short, t.Tracker, t.Status)
	default:
		a.linef("Already filed: %s is %s in %s (%s).", loops, t.Short, t.Tracker, t.Status)
	}
	for _, comment := range t.Comments {
		a.linef("    Commented: %s", strings.ReplaceAll(comment, "\n", " "))
	}
	if t.SuggestsDone {
		a.linef("    If that settles it: %s", f.command("done", loops))
	}
}
