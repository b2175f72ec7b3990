export CGO_ENABLED = 0

.PHONY: build demo test bench dist reference model profile clean

build:
	go build -trimpath -o bin/ ./cmd/openloops

demo: build
	bin/openloops sample demo/sample.mbox --force
	bin/openloops doctor demo/sample.mbox --as-of 2026-02-01
	touch demo/state.json
	bin/openloops scan demo/sample.mbox examples/promises.mbox --as-of 2026-02-01 --output demo/report --state demo/state.json
	bin/openloops verify demo/report/manifest.json
	bin/openloops list --report demo/report --state demo/state.json
	bin/openloops agenda priya --report demo/report --state demo/state.json

test:
	go test $(TESTFLAGS) ./...

bench:
	go run ./scripts/bench $(BENCHFLAGS)

dist:
	go run ./scripts/dist

reference:
	go run ./scripts/reference

model:
	go run ./scripts/train -corpus "$(CORPUS)" $(MODELFLAGS)

profile:
	mkdir -p bin
	go test -trimpath -pgo=off ./scripts/bench -run '^$$' -bench Scan -benchtime 12x -o bin/bench.test -cpuprofile bin/scan.prof
	go tool pprof -proto -output cmd/openloops/default.pgo bin/bench.test bin/scan.prof

clean:
	rm -rf bin demo dist
