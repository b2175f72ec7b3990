// Command dist builds the release archives and their SHA256SUMS. The same source
// and Go release give the same bytes. Run it from the top of the repository.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"openloops/internal/base/version"
)

var allTargets = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	targets := flag.String("targets", strings.Join(allTargets, ","), "the `OS/ARCH` pairs to build, joined by commas")
	dir := flag.String("output", "dist", "the `folder` to write")
	flag.Parse()
	if err := run(strings.Split(*targets, ","), *dir); err != nil {
		log.Fatal(err)
	}
}

func run(targets []string, dir string) error {
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("%q is not a target; choose from %s", target, strings.Join(allTargets, ", "))
		}
	}
	common, err := commonFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
		name, archive, err := release(target, common)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dir, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// release returns the name and content of one target's archive.
func release(target string, common []file) (string, []byte, error) {
	goos, goarch, _ := strings.Cut(target, "/")
	program, extension, pack := "openloops", ".tar.gz", writeTarGz
	if goos == "windows" {
		program, extension, pack = "openloops.exe", ".zip", writeZip
	}
	binary, err := compile(goos, goarch)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("openloops-%s-%s-%s", version.String(), goos, goarch)
	var archive bytes.Buffer
	err = pack(&archive, within(folder, append([]file{{program, binary, executable}}, common...)))
	return folder + extension, archive.Bytes(), err
}

func compile(goos, goarch string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "openloops-dist-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary := filepath.Join(scratch, "openloops")
	// Without the VCS stamp, a clone and a copy of the source give the same binary.
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", binary, "./cmd/openloops")
	// The last three keep the builder's own preferences out.
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch, "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("go build: %w", err)
	}
	return os.ReadFile(binary)
}
