#!/usr/bin/env python3
"""Times loading and baking a village of a million triangles, and a tenth."""

import json
import math
import os
import random
import struct
import subprocess
import sys
import tempfile
import time
from array import array
from collections.abc import Callable
from multiprocessing import Process
from pathlib import Path
from typing import NamedTuple

Point = tuple[float, float, float]
SIDE_M = 300.0  # of the larger level
TERRAIN_CELL_M = 0.6
PLOT_M = 15.0  # each has a house, or trees and rocks


class Mesh(NamedTuple):
    points: list[Point]
    indices: list[int]


class Node(NamedTuple):
    name: str
    mesh: int
    at: Point
    yaw: float


def ground_m(x: float, z: float) -> float:
    return (4 * math.sin(x / 31) * math.cos(z / 23)
            + 0.1 * math.sin(x * 1.3) * math.sin(z * 1.7))


def sheet(cells: int, point: Callable[[float, float], Point]) -> Mesh:
    steps = [i / cells for i in range(cells + 1)]
    mesh = Mesh([point(u, v) for u in steps for v in steps], [])
    for row in range(cells):
        for a in range(row * (cells + 1), row * (cells + 1) + cells):
            b = a + cells + 1
            mesh.indices.extend((a, a + 1, b + 1, a, b + 1, b))
    return mesh


def lathe(cells: int, height_m: float,
          radius_m: Callable[[float, float], float]) -> Mesh:
    def point(u: float, v: float) -> Point:
        radius = radius_m(u, v) if 0 < u < 1 else 0
        return (radius * math.cos(v * math.tau), u * height_m - 0.5,
                -radius * math.sin(v * math.tau))
    return sheet(cells, point)


def house() -> Mesh:
    """Two floors, with a doorway and stairs."""
    boxes = [(-4, -2, -4, 4, 0.2, 4), (-4, 0, -4, -3.8, 6, 4),
             (3.8, 0, -4, 4, 6, 4), (-4, 0, -4, 4, 6, -3.8),
             (-4, 0, 3.8, -1.2, 6, 4), (1.2, 0, 3.8, 4, 6, 4),
             (-4, 3, -1.5, 4, 3.2, 4), (-4.4, 6, -4.4, 4.4, 6.2, 4.4)]
    boxes += [(-3 + 0.35 * i, 0, -3.8, 3.8, 0.4 + 0.2 * i, -1.5)
              for i in range(15)]
    mesh = Mesh([], [])
    for box in boxes:
        first = len(mesh.points)
        mesh.points.extend((x, y, z) for x in box[0::3] for y in box[1::3]
                           for z in box[2::3])
        for side in ("0132", "4675", "0451", "2376", "0264", "1573"):
            mesh.indices.extend(first + int(side[i])
                                for i in (0, 1, 2, 0, 2, 3))
    return mesh


def village(side_m: float) -> tuple[list[Mesh], list[Node]]:
    meshes = [
        sheet(round(side_m / TERRAIN_CELL_M), lambda u, v: (
            u * side_m, ground_m(u * side_m, v * side_m), v * side_m)),
        house(),
        lathe(20, 8, lambda u, v: 0.3 if u < 0.4 else 4 * (1 - u)),
        lathe(10, 2, lambda u, v: math.sin(u * math.pi)
              * (1 + 0.2 * math.sin(3 * v * math.tau)))]
    nodes = [Node("Terrain", 0, (0, 0, 0), 0)]
    luck = random.Random(1)
    plots = round(side_m / PLOT_M)
    for plot in range(plots * plots):
        things = ([("House", 1)] if plot % 7 in (0, 3)
                  else [("Tree", 2)] * (2 - plot % 2) + [("Rock", 3)] * 2)
        for name, mesh in things:
            spread = 0.1 if name == "House" else 0.4
            x, z = ((i + 0.5 + luck.uniform(-spread, spread)) * side_m / plots
                    for i in divmod(plot, plots))
            nodes.append(Node(f"{name}.{len(nodes)}", mesh,
                              (x, ground_m(x, z), z), luck.uniform(0, 6)))
    return meshes, nodes


def write_glb(path: Path, meshes: list[Mesh], nodes: list[Node]) -> None:
    data = bytearray()
    views: list[object] = []
    accessors: list[object] = []
    for mesh in meshes:
        points = array("f", (x for point in mesh.points for x in point))
        for words, kind, shape, count in (
                (points.tobytes(), 5126, "VEC3", len(mesh.points)),
                (array("I", mesh.indices).tobytes(), 5125, "SCALAR",
                 len(mesh.indices))):
            accessors.append({"bufferView": len(views), "count": count,
                              "componentType": kind, "type": shape})
            views.append({"buffer": 0, "byteOffset": len(data),
                          "byteLength": len(words)})
            data += words
    text = json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": [{"name": name, "mesh": mesh, "translation": at,
                   "rotation": [0, math.sin(yaw / 2), 0, math.cos(yaw / 2)]}
                  for name, mesh, at, yaw in nodes],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 2 * i},
                                    "indices": 2 * i + 1}]}
                   for i in range(len(meshes))],
        "accessors": accessors, "bufferViews": views,
        "buffers": [{"byteLength": len(data)}]}).encode()
    text += b" " * (-len(text) % 4)
    path.write_bytes(
        struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data),
                    len(text), b"JSON")
        + text + struct.pack("<I4s", len(data), b"BIN") + data)


def write_obj(path: Path, meshes: list[Mesh], nodes: list[Node]) -> None:
    with path.open("w", encoding="ascii") as out:
        first = 1
        for name, mesh, at, yaw in nodes:
            points, indices = meshes[mesh]
            cos, sin = math.cos(yaw), math.sin(yaw)
            out.write(f"o {name}\n")
            out.writelines(f"v {at[0] + cos * x + sin * z:.5f} {at[1] + y:.5f}"
                           f" {at[2] + cos * z - sin * x:.5f}\n"
                           for x, y, z in points)
            out.writelines(f"f {first + a} {first + b} {first + c}\n"
                           for a, b, c in zip(*[iter(indices)] * 3))
            first += len(points)


def save(path: Path, side_m: float) -> None:
    (write_glb if path.suffix == ".glb" else write_obj)(path, *village(side_m))


def measure(program: str, path: Path) -> tuple[int, int, float, float, float]:
    """Triangles, areas, seconds, CPU seconds and megabytes."""
    started = time.monotonic()
    with subprocess.Popen(
            [program, "map", "info", str(path), "--format", "json"],
            env={**os.environ, "NAVSWEEP_NO_CACHE": "1"},
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        _, _, usage = os.wait4(child.pid, 0)
        info = json.loads(child.communicate()[0])
    return (info["triangles"], info["areas"], time.monotonic() - started,
            usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)


def main() -> None:
    print(f"\n{'Loading and baking':19}{'triangles':>10}{'areas':>7}{'s':>6}"
          f"{'CPU s':>7}{'MB':>6}  CPU a triangle, against the smaller")
    for suffix in (".glb", ".obj"):
        smaller = 0.0
        for side_m in (SIDE_M / math.sqrt(10), SIDE_M):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / f"village{suffix}"
                # Apart, as a child's peak memory starts from its parent's.
                writer = Process(target=save, args=(path, side_m))
                writer.start()
                writer.join()
                triangles, areas, wall_s, cpu_s, megabytes = measure(
                    sys.argv[1], path)
            smaller = smaller or cpu_s / triangles
            print(f"{f'{side_m:.0f} m, {suffix}':19}{triangles:10}{areas:7}"
                  f"{wall_s:6.1f}{cpu_s:7.1f}{megabytes:6.0f}"
                  f"  {cpu_s / triangles / smaller:.2f}")


if __name__ == "__main__":
    main()
