// Package tree lists and opens the files below a folder, without hanging on the
// links, pipes and devices that may be among them.
package tree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"openloops/parser/internal/layout"
)

// Tree is what a folder holds. Paths are relative, with forward slashes.
type Tree struct {
	// Files are the regular files, in path order.
	Files []string
	// Folders holds the path of every folder.
	Folders map[string]bool
	// Special counts pipes, sockets, devices, and links that lead nowhere new.
	Special int
	// Broken holds the links to nothing, and why.
	Broken map[string]error
	// Unreadable holds what could not be listed or examined, and why.
	Unreadable map[string]error

	// deliveries has the time at which each folder called cur or new had last changed.
	deliveries map[string]time.Time
	listed     time.Time
}

// MaildirChanged reports whether a Maildir may have gained or renamed a file
// since it was listed.
func (t *Tree) MaildirChanged() bool {
	const coarsestClock = 2 * time.Second // hides a change that closely follows another
	for dir, before := range t.deliveries {
		if !modified(dir).Equal(before) || t.listed.Sub(before).Abs() < coarsestClock {
			return true
		}
	}
	return false
}

func modified(dir string) time.Time {
	info, err := os.Stat(dir)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Has reports whether a file was listed.
func (t *Tree) Has(file string) bool {
	_, found := slices.BinarySearch(t.Files, file)
	return found
}

// List follows symbolic links, but enters each folder once and never climbs to
// one above root. It fails only if root cannot be listed, or ctx ends.
func List(ctx context.Context, root string) (*Tree, error) {
	real, err := resolve(root)
	if err != nil {
		return nil, err
	}
	l := lister{
		Tree: Tree{Folders: map[string]bool{}, Broken: map[string]error{}, Unreadable: map[string]error{}},
		ctx:  ctx, entered: map[string]bool{},
	}
	l.deliveries, l.listed = map[string]time.Time{}, time.Now()
	for above := filepath.Dir(real); above != real && !l.entered[above]; above = filepath.Dir(above) {
		l.entered[above] = true
	}
	l.enter(entry{".", real})
	// Links wait until last, so that a folder is known by its own name.
	for i := 0; i < len(l.links); i++ {
		l.follow(l.links[i])
	}
	if err := errors.Join(ctx.Err(), l.Unreadable["."]); err != nil {
		return nil, err
	}
	slices.Sort(l.Files)
	return &l.Tree, nil
}

type entry struct{ relative, real string }

type lister struct {
	Tree
	ctx     context.Context
	entered map[string]bool
	links   []entry
}

func (l *lister) enter(dir entry) {
	if l.entered[dir.real] || l.ctx.Err() != nil {
		l.Special++
		return
	}
	l.entered[dir.real], l.Folders[dir.relative] = true, true
	if layout.HoldsDeliveries(filepath.Base(dir.real)) {
		l.deliveries[dir.real] = modified(dir.real)
	}
	children, err := os.ReadDir(dir.real)
	if err != nil {
		l.Unreadable[dir.relative] = err
	}
	prefix := strings.TrimPrefix(dir.relative+"/", "./")
	l.Files = slices.Grow(l.Files, len(children))
	for _, child := range children {
		relative := prefix + child.Name()
		switch kind := child.Type(); {
		// Windows calls a file that OneDrive manages irregular.
		case kind.IsRegular(), kind == fs.ModeIrregular && !leadsToFolder(dir.real, child):
			l.Files = append(l.Files, relative)
		case kind.IsDir():
			l.enter(entry{relative, filepath.Join(dir.real, child.Name())})
		case kind&(fs.ModeSymlink|fs.ModeIrregular) != 0:
			l.links = append(l.links, entry{relative, filepath.Join(dir.real, child.Name())})
		default:
			l.Special++
		}
	}
}

func leadsToFolder(dir string, child fs.DirEntry) bool {
	info, err := os.Stat(filepath.Join(dir, child.Name()))
	return err == nil && info.IsDir()
}

func (l *lister) follow(link entry) {
	info, err := os.Stat(link.real)
	if err == nil && info.IsDir() {
		link.real, err = resolve(link.real)
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		l.Unreadable[link.relative] = err
	case err != nil:
		l.Broken[link.relative] = err
	case info.IsDir():
		l.enter(link)
	case info.Mode().IsRegular():
		l.Files = append(l.Files, link.relative)
	default:
		l.Special++
	}
}

func resolve(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}
