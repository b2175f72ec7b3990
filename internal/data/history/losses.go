package history

import (
	"slices"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

// Mail is the mail behind a report. It knows what a report cannot say: what became of things that are no longer in it.
type Mail interface {
	// Trace gives the fate of each loop of an earlier scan, and brings its status up to date.
	Trace(gone []*ledger.Loop) []ledger.Fate
	Folders() []ledger.Folder
	// Letters counts the mail from people between two times.
	Letters(from, to time.Time) int
}

// fewestLetters is what a folder must have held. Fewer are an inbox that is kept at zero.
const fewestLetters = 5

// emptied returns the folders of an earlier run whose letters have left the export.
// Those that were moved to another folder have not.
func emptied(earlier, present []ledger.Folder, mail Mail, r *ledger.Report) (lost []ledger.Folder) {
	oldest := map[string]time.Time{}
	for _, folder := range slices.Backward(present) {
		oldest[folder.Name] = folder.Oldest
	}
	for _, folder := range earlier {
		since, exists := oldest[folder.Name]
		if folder.Letters < fewestLetters || exists && !since.After(folder.Newest) || folder.Newest.After(r.GeneratedAt) ||
			!ledger.StillMatters(folder.Newest, r.GeneratedAt, r.Configuration) {
			continue
		}
		if gone := folder.AllLetters - mail.Letters(folder.Oldest, folder.Newest); 20*gone >= 19*folder.Letters {
			lost = append(lost, folder)
		}
	}
	return lost
}

// folderGaps name the first few folders that were emptied.
func folderGaps(lost []ledger.Folder, zone *time.Location) []ledger.Gap {
	const named = 10
	return each.Of(lost[:min(len(lost), named)], func(folder ledger.Folder) ledger.Gap {
		return ledger.DescribedIn(ledger.Gap{
			Kind: ledger.EmptiedFolder, Source: folder.Name, Count: folder.Letters, From: &folder.Oldest, To: &folder.Newest, MayHide: true,
		}, zone)
	})
}

// loopGaps name the first few loops whose mail has left the export, and count the rest.
// One that is snoozed hides nothing yet.
func loopGaps(missing []ledger.Loop, zone *time.Location) (gaps []ledger.Gap) {
	const named = 5
	rest := ledger.Gap{Kind: ledger.MoreMissingLoops}
	for _, loop := range missing {
		mayHide := loop.Status != ledger.Snoozed
		if len(gaps) == named {
			rest.Count, rest.MayHide = rest.Count+1, rest.MayHide || mayHide
			continue
		}
		gaps = append(gaps, ledger.DescribedIn(ledger.Gap{
			Kind: ledger.MissingLoop, LoopID: loop.LoopID, Subject: loop.Subject, Identity: loop.Identity, From: &loop.SentAt, MayHide: mayHide,
		}, zone))
	}
	if rest.Count > 0 {
		gaps = append(gaps, ledger.Described(rest))
	}
	return gaps
}
