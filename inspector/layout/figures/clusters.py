"""Gathers the pictures and shapes that lie close together."""

from msgspec import Struct

from inspector.model.geometry import Box, enclosing
from inspector.model.page import Picture, Shape

# In ems: the gap within one drawing. Bare rules and pictures join only what they touch.
NEAR, TOUCHING = 0.9, 0.15
# In points: a thinner shape is a rule.
THIN = 2.0
# A page with more separate clusters than this is a pattern, such as text drawn as outlines.
MOST_CLUSTERS = 300


class Cluster(Struct, eq=False):
    box: Box
    shapes: list[Shape]
    pictures: list[Picture]
    reach: float

    def take(self, other: "Cluster") -> None:
        self.box, self.reach = enclosing([self.box, other.box]), max(self.reach, other.reach)
        self.shapes += other.shapes
        self.pictures += other.pictures


def is_rule(shape: Shape) -> bool:
    return shape.x1 - shape.x0 < THIN or shape.y1 - shape.y0 < THIN


def gap_between(a: Box, b: Box) -> float:
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])


def find_clusters(shapes: list[Shape], pictures: list[Picture], em: float) -> list[Cluster]:
    clusters: list[Cluster] = []
    for picture in pictures:
        _add(Cluster(picture.box, [], [picture], TOUCHING * em), clusters)
    for shape in shapes:
        left, top, right, bottom = clusters[-1].box if clusters else (0, 0, 0, 0)
        if left <= shape.x0 and shape.x1 <= right and top <= shape.y0 and shape.y1 <= bottom:
            clusters[-1].shapes.append(shape)
        elif len(clusters) > MOST_CLUSTERS:
            return [cluster for cluster in clusters if cluster.pictures]
        else:
            _add(Cluster(shape.box, [shape], [], (TOUCHING if is_rule(shape) else NEAR) * em), clusters)
    return clusters


def _add(new: Cluster, clusters: list[Cluster]) -> None:
    while near := [each for each in clusters if gap_between(each.box, new.box) < min(each.reach, new.reach)]:
        for each in near:
            clusters.remove(each)
            # The larger lists are kept, so that a plot of many points is not copied for each.
            each, new = sorted([each, new], key=lambda cluster: len(cluster.shapes))
            new.take(each)
    clusters.append(new)
