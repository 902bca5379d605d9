BUN := node_modules/.bin/bun
INSTALLED := node_modules/.installed
# A directory's own time changes when a file leaves it.
INSTALL_INPUTS := package-lock.json $(shell find patches)
BUILD_INPUTS := package.json tsconfig.json $(shell find src scripts/build)

.PHONY: build check test kubelet-test argocd-test record demo cluster bench docs package install release clean

build: dist/kubectl-tazuna

dist/kubectl-tazuna: $(INSTALLED) $(BUILD_INPUTS)
	$(BUN) scripts/build/compile.ts

$(INSTALLED): $(INSTALL_INPUTS)
	npm run setup
	touch $@

check: $(INSTALLED)
	$(BUN) scripts/test.ts --unit

test: build
	$(BUN) scripts/test.ts

AT_ONCE ?= 3
kubelet-test: build
	$(BUN) test ./test/kubelet/live.ts --max-concurrency $(AT_ONCE) --test-name-pattern '$(ONLY).*'

argocd-test: build
	$(BUN) test ./test/argocd/live.ts --max-concurrency $(AT_ONCE) --test-name-pattern '$(ONLY).*'

record: $(INSTALLED)
	$(BUN) scripts/record/main.ts '$(SCENARIO)' '$(VERSION)' '$(RECORD_KUBECONFIG)'

demo: build
	$(BUN) scripts/demo.ts

cluster: $(INSTALLED)
	$(BUN) scripts/control-plane/main.ts

bench: build
	$(BUN) scripts/bench/main.ts

docs: $(INSTALLED)
	$(BUN) scripts/flag-reference.ts
	$(BUN) test/kubelet/picture.ts docs/failure.svg

package: $(INSTALLED)
	$(BUN) scripts/release/main.ts

install: package
	TAZUNA_FROM=dist sh install.sh

release: $(INSTALLED)
	$(BUN) scripts/release/main.ts --all-platforms

clean:
	rm -rf dist
