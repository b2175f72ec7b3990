package main

import (
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"openloops/internal/model"
	"openloops/internal/pipeline/weigh"
)

// course is all that is learned from, with each mailbox in one of several folds.
type course struct {
	sets       []*set
	lessons    []*lesson
	vocabulary *vocabulary
	folds      map[string]int
	foldCount  int
	// whole is the wording that all the lessons give.
	whole wording
}

// ofSentences are the questions that the mailboxes teach.
var ofSentences = []model.Question{
	model.Asks, model.Waits, model.Errand, model.SmallTalk, model.ShortLived, model.Promises, model.Delivers, model.CallsOff, model.Machine, model.Crowd,
}

// newCourse gives each real mailbox a fold of its own, and deals the fictional ones among them.
func newCourse(sets []*set) (c *course, err error) {
	c = &course{sets: sets, folds: map[string]int{}}
	for _, s := range sets {
		if _, dealt := c.folds[s.mailbox]; !dealt && s.origin != inboxes {
			if s.origin == realMailbox {
				c.foldCount++
			}
			c.folds[s.mailbox] = len(c.folds) % c.foldCount
		}
	}
	if c.lessons, err = lessonsOf(sets); err != nil {
		return nil, err
	}
	c.lessons = slices.DeleteFunc(c.lessons, func(l *lesson) bool { return !isShared(l.origin, l.message.ID) })
	c.vocabulary = newVocabulary(c.lessons, study(c.lessons, blank()))
	c.vocabulary.number(c.lessons)
	return c, nil
}

// learnWording learns from every lesson. A reply's features say whether it asks,
// so the lines are read again once that is learned.
func (c *course) learnWording() {
	c.whole.learn(c.vocabulary, c.lessons, ofSentences...)
	lines := slices.DeleteFunc(slices.Clone(c.lessons), func(l *lesson) bool { return l.mailbox != "" })
	study(lines, c.whole.model(c.vocabulary))
	c.vocabulary.number(lines)
	c.whole.learn(c.vocabulary, lines, model.Holds, model.Withdraws)
}

func (c *course) isIn(mailbox string, fold int) bool {
	n, dealt := c.folds[mailbox]
	return dealt && n == fold
}

// modelWithout learns the wording again, without the mailboxes of one fold.
func (c *course) modelWithout(fold int) string {
	w := c.whole
	w.learn(c.vocabulary, slices.DeleteFunc(slices.Clone(c.lessons), func(l *lesson) bool { return c.isIn(l.mailbox, fold) }), ofSentences...)
	return w.text(c.vocabulary)
}

// scanFolds scans each set with a model that has not seen its mailbox, so that
// the weighing learns how far to trust the wording on new mail.
func (c *course) scanFolds(modelWithout func(fold int) string) ([]*scanned, error) {
	folds := make([][]*scanned, c.foldCount)
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for fold := range folds {
		group.Go(func() error {
			with, err := model.Parse(modelWithout(fold))
			for _, s := range c.sets {
				if err == nil && c.isIn(s.mailbox, fold) {
					folds[fold] = append(folds[fold], s.scan(with, weigh.Blank()))
				}
			}
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(folds...), err
}

func situationsOf(sets []*scanned, wanted func(*scanned) bool) (all []*situation) {
	for _, s := range sets {
		for _, at := range s.situations {
			if wanted(s) && isShared(s.origin, at.ids[0]) {
				all = append(all, at)
			}
		}
	}
	return all
}

// weighFolds gives each set the verdicts of a weighing that has not seen its mailbox.
func (c *course) weighFolds(sets []*scanned, hidden *regexp.Regexp) {
	weights := make([]weigh.Weights, c.foldCount)
	for fold := range weights {
		weights[fold] = learnWeighing(situationsOf(sets, func(s *scanned) bool { return !c.isIn(s.mailbox, fold) }), hidden)
	}
	for _, s := range sets {
		for _, at := range s.situations {
			at.verdict.Weigh(weights[c.folds[s.mailbox]])
		}
	}
}
