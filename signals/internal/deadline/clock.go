package deadline

import "time"

// timeOfDay reads "EOD", "noon", "afternoon", "5pm" and "17:30".
func (p *parser) timeOfDay() bool {
	if p.skip(dayEnd) {
		p.near = true
		return true
	}
	t := p.at(p.next)
	if t.is(meridiem) && !p.meridiemSet {
		p.meridiem, p.meridiemSet = t.value, true
	}
	switch {
	case t.is(clockWord):
		if !p.clockSet && !p.at(p.next+2).is(hourMark) {
			p.clock, p.clockSet = time.Duration(t.value)*time.Hour, true
		}
		return p.skip(clockWord)
	case t.is(meridiem):
		return p.skip(meridiem)
	}
	return p.hour()
}

func (p *parser) hour() bool {
	t := p.at(p.next)
	if !p.skip(number | numericClock) {
		return false
	}
	h, m := t.value, 0
	if t.is(numericClock) {
		h, m = int(t.parts[0]), int(t.parts[1])
	}
	sure := t.is(numericClock) && !t.is(counted) || p.at(p.next).is(meridiem|clockWord)
	if p.skip(hourMark) {
		// Spelled out and alone, Chinese "one o'clock" is also "a little".
		sure = t.is(digits) || h > 1 || p.meridiemSet
		if p.skip(half) {
			m = 30
		} else if minutes := p.at(p.next); minutes.is(digits) && minutes.value < 60 {
			m, _ = p.take(number)
			p.skip(hourMark)
		}
	}
	if !sure || h > 24 || m > 59 || p.clockSet {
		return false
	}
	p.clock, p.clockSet = time.Duration(h)*time.Hour+time.Duration(m)*time.Minute, true
	return true
}

// resolve returns the instant that a moment names, or zero.
func (m moment) resolve(sent time.Time) time.Time {
	day := m.day
	switch {
	case m.hours > 0:
		return sent.Add(m.hours)
	case !m.dayNamed:
		day = midnight(sent)
	case day.IsZero():
		return day
	}
	const lastSecond = 24*time.Hour - time.Second
	clock := lastSecond
	if m.clockSet {
		clock = min(m.onFullClock(), lastSecond)
	}
	at := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, int(clock.Seconds()), 0, day.Location())
	if !m.dayNamed && !at.After(sent) {
		return at.AddDate(0, 0, 1)
	}
	return at
}

// onFullClock returns the time on a 24-hour clock. With no "am" or "pm", it is in office hours.
func (m moment) onFullClock() time.Duration {
	const halfDay = 12 * time.Hour
	evening := m.meridiemSet && m.meridiem == 12 || !m.meridiemSet && m.clock >= time.Hour && m.clock < 8*time.Hour
	switch {
	case evening && m.clock < halfDay:
		return m.clock + halfDay
	case m.meridiemSet && m.meridiem == 0 && m.clock == halfDay:
		return 2 * halfDay // "12 am Friday" is meant as Friday night
	}
	return m.clock
}
