package cli

func (a *app) checkFailed(error) int { return exitIncomplete }
