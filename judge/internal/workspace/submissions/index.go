package submissions

import (
	"slices"
	"strings"

	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/workspace/site"
)

// index looks problems up by every name that they go by. More than one answer
// is an ambiguity.
type index struct {
	ids, names, looseNames, siteIDs lookup
	// chosen are the ids and aliases, and titles the titles and aliases.
	chosen, titles lookup
	sources        map[*problem.Problem][]site.Source
	hasLeetCode    bool
}

type lookup map[string][]*problem.Problem

func (l lookup) add(key string, p *problem.Problem) {
	if key != "" && !slices.Contains(l[key], p) {
		l[key] = append(l[key], p)
	}
}

func newIndex(problems []*problem.Problem) *index {
	x := &index{lookup{}, lookup{}, lookup{}, lookup{}, lookup{}, lookup{}, map[*problem.Problem][]site.Source{}, false}
	for _, p := range problems {
		x.ids.add(p.ID, p)
		for i, name := range slices.Concat([]string{p.ID, p.Title}, p.Aliases) {
			x.names.add(problem.Fold(name), p)
			x.looseNames.add(loosely(name), p)
			// "[1차] 캐시" is commonly saved as 캐시.
			if _, untagged, ok := strings.Cut(name, "]"); ok && name[0] == '[' {
				x.looseNames.add(loosely(untagged), p)
			}
			if i != 1 {
				x.chosen.add(problem.Fold(name), p)
			}
			if name != p.ID {
				x.titles.add(loosely(name), p)
			}
		}
		for _, text := range p.Sources {
			x.addSource(p, text)
		}
	}
	return x
}

func (x *index) addSource(p *problem.Problem, text string) {
	x.looseNames.add(loosely(text), p)
	source := folded(site.ParseSource(text))
	if source.Site == "goorm" && source.MayBeCounter() {
		source.ID = "" // It is a quiz's number without its exam's.
	}
	if source.Site != "" {
		x.sources[p] = append(x.sources[p], source)
		x.siteIDs.add(source.ID, p)
		x.hasLeetCode = x.hasLeetCode || source.Site == site.LeetCode
	}
}

// siteOf returns the one site that a label names, or "". A word of a problem's
// title, as in "구름 이동", names none.
func (x *index) siteOf(l label, author string) string {
	sites := site.SitesIn(l.titles[0])
	other := site.SitesIn(author)
	if i := slices.IndexFunc(l.titles, func(title string) bool { return x.titles[loosely(title)] != nil }); i >= 0 && len(sites) > 0 {
		other = append(other, site.SitesIn(l.titles[i])...)
	}
	sites = slices.DeleteFunc(sites, func(site string) bool { return slices.Contains(other, site) })
	if len(sites) != 1 {
		return ""
	}
	return sites[0]
}

// inSavedFolder matches on site and id, and only without those on the title.
func (x *index) inSavedFolder(folder site.Folder, e evidence) []*problem.Problem {
	if found := x.withID(folder.Site, problem.Fold(folder.ID)); found != nil {
		return found
	}
	titles := []string{folder.Site + folder.ID, "boj" + folder.ID, folder.ID, folder.Title}
	if folder.Site != "baekjoon" {
		titles = slices.Delete(titles, 1, 2)
	}
	for _, title := range titles {
		if found := x.allowed(x.byName(title), e); found != nil {
			return x.likeliest(found, e)
		}
	}
	return nil
}

// named matches the label of a file or folder.
func (x *index) named(l label, e evidence) []*problem.Problem {
	if found := x.allowed(x.ids[l.titles[0]], e); found != nil {
		return found
	}
	// A number in a title, as in "2048 (Easy)", is no id.
	whole := evidence{site: e.site, ids: slices.DeleteFunc(slices.Clone(e.ids), func(id string) bool { return slices.Contains(l.numbers, id) })}
	if found := x.allowed(x.names[problem.Fold(l.titles[0])], whole); len(found) == 1 && !isCounter(l.titles[0]) {
		return found
	}
	titled, numbered := x.byTitle(l, e.site), x.bySiteID(l, e.site)
	switch both := common(titled.problems, numbered); {
	case both != nil:
		return both
	case numbered != nil:
		return x.likeliest(slices.Concat(titled.problems, numbered), evidence{hints: e.hints})
	}
	// A problem's number with its title outweighs a mistaken site.
	for _, number := range l.numbers {
		if both := common(x.byTitle(l, "").problems, x.siteIDs[number]); both != nil && titled.problems == nil {
			return both
		}
	}
	e.ids = slices.DeleteFunc(slices.Clone(e.ids), func(id string) bool { return strings.Contains(titled.title, id) })
	return x.likeliest(x.allowed(titled.problems, e), e)
}

func (x *index) byName(name string) []*problem.Problem {
	if found := x.names[problem.Fold(name)]; found != nil {
		return found
	}
	return x.looseNames[loosely(name)]
}

type titleMatch struct {
	title    string
	problems []*problem.Problem
}

// byTitle takes the longest of the label's titles that the site can have.
func (x *index) byTitle(l label, site string) titleMatch {
	for _, title := range l.titles {
		lists := [][]*problem.Problem{x.names[problem.Fold(title)], x.looseNames[loosely(title)]}
		if isCounter(title) && l.numbers != nil {
			continue
		} else if isCounter(title) {
			lists = [][]*problem.Problem{x.chosen[problem.Fold(title)]}
		}
		for _, list := range lists {
			if found := x.allowed(list, evidence{site: site}); found != nil {
				return titleMatch{title, found}
			}
		}
	}
	return titleMatch{}
}

func (x *index) bySiteID(l label, site string) (found []*problem.Problem) {
	var ids []string
	// With neither a site nor a separator, "2048 (Easy)" is a title.
	if name := l.titles[0]; site != "" || l.rest == "" || len(l.numbers) > 0 && !strings.HasPrefix(name, l.numbers[0]+" ") {
		ids = slices.Clone(l.numbers)
	}
	for _, title := range l.titles {
		// Some sites' ids are words. A short number counts only with its site, and
		// only alone: "1_2" is not 12, and the 2 of "1000_2" is an attempt.
		id := problem.Fold(title)
		if id != "" && (!isNumber(id) || site != "" && !isID(id) && id == title && l.numbers == nil) {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		for _, p := range x.withID(site, id) {
			if !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
	}
	return found
}

// withID lists the problems that have id on the named site, or on any if name is "".
func (x *index) withID(name, id string) []*problem.Problem {
	return keep(x.siteIDs[id], func(p *problem.Problem) bool {
		return name == "" || slices.Contains(x.sources[p], site.Source{Site: name, ID: id})
	})
}

func (x *index) allowed(problems []*problem.Problem, e evidence) []*problem.Problem {
	return keep(problems, func(p *problem.Problem) bool { return e.allows(x.sources[p]) })
}

// likeliest settles a tie, as far as the evidence does.
func (x *index) likeliest(problems []*problem.Problem, e evidence) []*problem.Problem {
	best := 0
	for _, p := range problems {
		best = max(best, e.rank(x.sources[p]))
	}
	return keep(problems, func(p *problem.Problem) bool { return e.rank(x.sources[p]) == best })
}

func common(a, b []*problem.Problem) []*problem.Problem {
	return keep(a, func(p *problem.Problem) bool { return slices.Contains(b, p) })
}

// keep returns nil if no problem fits.
func keep(problems []*problem.Problem, fits func(*problem.Problem) bool) (kept []*problem.Problem) {
	for _, p := range problems {
		if fits(p) {
			kept = append(kept, p)
		}
	}
	return kept
}
