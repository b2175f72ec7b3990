// Train learns the two sets of weights that the program embeds, and scores them on
// mailboxes that are left out in turn. Run it with `make model CORPUS=folder`.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"regexp"
	"slices"
	"strings"

	"openloops/internal/base/each"
	"openloops/internal/model"
	"openloops/internal/pipeline/weigh"
)

var (
	corpus = flag.String("corpus", "", "the `folder` with the real mail that data/labels names")
	check  = flag.Bool("check", false, "write nothing, and fail if the weights would change")
	share  = flag.Float64("share", 1, "write nothing, and learn from this `part` of the real labels")
	hide   = flag.String("hide", "", "write nothing, and score once without the signs that match each of these comma-separated `patterns`")
	aside  = flag.Bool("aside", false, "learn nothing, and score the built-in weights on the mailboxes that are set aside")
)

const (
	wordingFile  = "internal/model/weights.txt"
	weighingFile = "internal/pipeline/weigh/weights.txt"
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run() error {
	if *corpus == "" {
		return errors.New("no corpus given; try `make model CORPUS=folder`, with the folder that scripts/train/data/README.md describes")
	}
	real, realErr := readReal(*corpus)
	fiction, fictionErr := readFiction()
	if err := errors.Join(realErr, fictionErr); err != nil {
		return err
	}
	sets := slices.DeleteFunc(append(real, fiction...), func(s *set) bool { return setAside[s.mailbox] != *aside })
	if *aside {
		printScores(each.Of(sets, func(s *set) *scanned { return s.scan(model.Learned(), weigh.Learned()) }))
		return nil
	}
	c, err := newCourse(sets)
	if err != nil {
		return err
	}
	c.learnWording()
	scans, err := c.scanFolds(c.modelWithout)
	if err != nil {
		return err
	}
	for pattern := range strings.SplitSeq(*hide, ",") {
		hidden, err := regexp.Compile(cmp.Or(pattern, "^$"))
		if err != nil {
			return err
		}
		c.weighFolds(scans, hidden)
		fmt.Println("Each mailbox left out in turn", strings.TrimSuffix("without "+pattern, "without "))
		printScores(scans)
	}
	if *share < 1 || *hide != "" {
		return nil
	}
	weighing := learnWeighing(situationsOf(scans, func(*scanned) bool { return true }), regexp.MustCompile("^$"))
	return errors.Join(save(wordingFile, wordingLegend+c.whole.text(c.vocabulary)), save(weighingFile, weighingLegend+weighing.String()))
}

// isShared reports whether a real message is among the -share that is learned from.
func isShared(origin origin, id string) bool {
	return !origin.isReal() || float64(crc32.ChecksumIEEE([]byte(id))) < *share*(1<<32)
}

const (
	wordingLegend = `# A feature, then its log-odds in sixteenths for each question: a asks, w waits, e errand, t small talk,
# s short-lived, p promises, d delivers, c calls off, h holds, x withdraws, m machine, n notice to a crowd.
`
	weighingLegend = `# The log-odds of a sign for: requests in mail without reply links, and with them; promises without, and with.
`
)

func save(path, body string) error {
	text, err := sealed(body)
	if err != nil {
		return err
	}
	if !*check {
		return os.WriteFile(path, []byte(text), 0o644)
	}
	if old, err := os.ReadFile(path); err != nil || string(old) != text {
		return fmt.Errorf("%s is not what its training data gives; run `make model`", path)
	}
	return nil
}
