"""Has the workers extract a batch of documents and render each in one format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import PurePath

from inspector.api.session import shared_workers
from inspector.formats.writers.exports import Format, whole_file
from inspector.model.errors import InspectorError
from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.render import Rendered
from inspector.workers.dispatch import Dispatcher
from inspector.workers.named_job import NamedJob
from inspector.workers.output_folder import OutputFolder
from inspector.workers.scheduler import OnProgress, Outcome

# The same for all, or each source's own.
Options = ExtractOptions | Callable[[Source], ExtractOptions] | None


class Renderer:
    def __init__(
        self,
        format: Format,
        options: Options = None,
        settings: Settings | None = None,
        jobs: int | None = None,
        workers: Dispatcher | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        self.format = format
        self._options = options or ExtractOptions()
        self.settings = settings or Settings()
        self._workers = workers or shared_workers(jobs, self.settings.limits)
        self._on_progress = on_progress

    def options_of(self, source: Source) -> ExtractOptions:
        return self._options(source) if callable(self._options) else self._options

    def render(
        self, sources: Iterable[Source], in_order: bool = True, asset_folders: Sequence[PurePath] = ()
    ) -> Iterator[Outcome[Rendered]]:
        """With no `asset_folders`, each as seen from its output, a figure is a one-line mark."""
        job = "inspector.pipeline.render:render_document"
        folders = chain((folder.as_posix() for folder in asset_folders), repeat(None))
        work = (
            (NamedJob(job, self.settings, self.options_of(source), self.format, folder), source)
            for source, folder in zip(sources, folders, strict=False)
        )
        return self._workers.run_all(work, self._on_progress, in_order)

    def render_into(
        self, outputs: OutputFolder, sources: Sequence[Source], names: Sequence[PurePath]
    ) -> Iterator[Outcome[Rendered]]:
        """Each source under its name, as soon as it is done. One that cannot be written stops no other."""
        folders = list(map(outputs.claim_assets, names, sources)) if self.format.links_to_assets else []
        for outcome in self.render(sources, False, [PurePath(folder.name) for folder in folders]):
            try:
                rendering = outcome.result().rendering
                if folders:
                    outputs.clear_assets(folders[outcome.index])
                for asset in rendering.assets:
                    outputs.write(folders[outcome.index] / asset.name, outcome.source, asset.data)
                outputs.write(names[outcome.index], outcome.source, whole_file(rendering, self.format))
            except InspectorError as problem:
                yield Outcome(outcome.index, outcome.source, error=problem)
            else:
                yield outcome

    def render_for_merging(
        self, outputs: OutputFolder, sources: Sequence[Source], name: PurePath
    ) -> Iterator[Outcome[Rendered]]:
        """In input order. The images of each go to a folder beside `name` that has the document's number."""
        folders = []
        if self.format.links_to_assets:
            outputs.clear_assets(root := outputs.claim_assets(name, None))
            folders = [root / str(number) for number in range(1, len(sources) + 1)]
        for outcome in self.render(sources, asset_folders=folders):
            for asset in outcome.value.rendering.assets if outcome.value else ():
                outputs.write(folders[outcome.index] / asset.name, None, asset.data)
            yield outcome
