# Packs an archive that `make package` or `make release` has left in dist/, so that the image runs the released binary.
# Nothing is run during the build, so any machine can build for any platform.

# The plugin needs only glibc and, for a server with a public certificate, the root certificates.
FROM gcr.io/distroless/base-nossl-debian13:nonroot
ARG TARGETARCH
# Give it if dist/ has archives of more than one version.
ARG VERSION=*
ADD dist/kubectl-tazuna_${VERSION}_linux_${TARGETARCH}.tar.gz /opt/kubectl-tazuna/
ENV PATH=/opt/kubectl-tazuna
# A number, since a kubelet cannot check `runAsNonRoot` against a name.
USER 65532:65532
ENTRYPOINT ["kubectl-tazuna"]
