"""`{{ benchmark NAME }}`: a chart or table of the results that `scripts.benchmarks` saved."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

from scripts.website import REPOSITORY, figures
from scripts.website.cache import cached
from scripts.website.errors import SiteError
from scripts.website.examples import DRAWING
from scripts.website.page import Page

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RESULTS = REPOSITORY / "scripts" / "benchmarks" / "results.json"
TIE = 0.95  # nearer to 1 than this is noise

CHINESE = {
    "LinearRegression with weights": "加权的 LinearRegression",
    "GradientDescent, 1,000 steps": "GradientDescent，1,000 步",
    "fit and summary": "fit 与 summary",
    "fit and robust summary": "fit 与稳健标准误",
    "fit and clustered summary": "fit 与聚类稳健标准误",
    "fit and Newey-West summary": "fit 与 Newey-West 标准误",
    "formula, fit and summary": "公式、fit 与 summary",
    "formula, fit and clustered summary": "公式与聚类稳健标准误",
    "Lasso, 200 active": "Lasso，200 个非零系数",
    "Lasso, 600 active": "Lasso，600 个非零系数",
    "RidgeCV, leave-one-out": "RidgeCV，留一法",
    "poly, leave-one-out": "poly，留一法",
    "scikit-learn's RidgeCV([1e-9])": "scikit-learn 的 RidgeCV([1e-9])",
    "predict one row": "predict，单个样本",
    "StandardScaler, one row": "StandardScaler，单个样本",
    "correlated": "特征高度相关",
    "neighbours": "相邻列相关",
    "sparse": "稀疏",
    "sparse, neighbours": "稀疏，相邻列相关",
    "dependent dummies": "线性相关的虚拟变量",
    "object dtype": "object 类型",
    "mixed units": "单位悬殊",
    "pandas, mixed types": "pandas，混合类型",
    "pandas table": "pandas 原始表",
    "Polars table": "Polars 原始表",
    "ill conditioned": "病态",
    "did not converge": "未收敛",
    "another answer": "结果不同",
    "Job": "任务",
    "Rows × columns": "行 × 列",
    "Against the quickest": "对比最快设置",
    "Against the default": "对比默认设置",
    "Our time (ms)": "linreg 用时（毫秒）",
    "Default threads": "默认线程数",
    "Time (s)": "用时（秒）",
    "Memory (MB)": "内存（MB）",
    "Share of X": "占 X 的比例",
    "Time ÷ that of X.T @ X": "用时 ÷ X.T @ X 的用时",
    "Times X": "X 的倍数",
    "Data set": "数据集",
    "ceiling": "上限",
    "Speed-up": "加速比",
    "Correct digits of the worst coefficient": "最差系数的正确位数",
    "Import": "导入",
    "Part": "项目",
    "Version": "型号或版本",
    "OS": "操作系统",
}


def render(page: Page, argument: str) -> str:
    results = json.loads(RESULTS.read_text(encoding="utf-8"))
    jobs = results["jobs"]
    if argument == "speed-chart":
        return _speed_chart(page, [job for job in jobs if job["headline"]])
    if argument == "digits-chart":
        return _digits_chart(page, results["digits"])
    if argument == "losses":
        lost = [job for job in jobs if ratio(job) < TIE and job["group"] != "yardstick"]
        return _jobs(page, sorted(lost, key=ratio))
    if argument == "yardstick":
        bare = [job for job in jobs if job["group"] == argument]
        rows = [[j["task"], times(1 / ratio(j)), _size(*j["shape"])] for j in bare]
        return _table(page, ["Job", "Time ÷ that of X.T @ X", "Rows × columns"], rows)
    if group := [job for job in jobs if job["group"] == argument]:
        return _jobs(page, group)

    chunks, digits = results["chunks"], results["digits"]
    cost = ["Rows × columns", "Time (s)", "Memory (MB)"]
    tables = {
        "digits": (
            ["Data set", *digits["Norris"]],
            [[name, *(f"{d:.1f}" for d in row.values())] for name, row in digits.items()],
        ),
        "memory": (
            [*cost, "Share of X"],
            [[*_cost(run), f"{_share(run):.1%}"] for run in results["memory"]],
        ),
        "folds": (
            ["Job", "Times X", *cost],
            [[run["task"], f"{_share(run):.1f}", *_cost(run)] for run in results["folds"]],
        ),
        "chunks": (cost, [_cost(chunks)]),
        "imports": (
            ["Import", "Time (s)"],
            [[f"`{m}`", f"{s:.2f}"] for m, s in results["imports"].items()],
        ),
        "machine": (["Part", "Version"], list(results["machine"].items())),
    }
    if argument not in tables:
        raise SiteError(f"unknown benchmark {argument!r}")
    return _table(page, *tables[argument])


def ratio(job: dict[str, Any], setting: str = "best") -> float:
    """The time of the peer's quickest setting with the same answer, or its "default", over ours."""
    return float(job[setting]["seconds"] / job["ours"])


def times(value: float) -> str:
    return f"{value:,.{0 if value >= 9.95 else 1 if value >= 1 else 2}f}×"


def _word(page: Page, text: str) -> str:
    return page.pick(en=text, zh=CHINESE.get(text, text))


def _digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _size(rows: int, columns: int) -> str:
    return f"{rows:,}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{columns:,}"


def _data(page: Page, job: dict[str, Any]) -> str:
    kind = "" if job["kind"] == "plain" else page.pick(en=", ", zh="，") + _word(page, job["kind"])
    return _size(*job["shape"]) + kind


def _cost(run: dict[str, Any]) -> list[str]:
    return [
        _size(run["rows"], run["columns"]),
        f"{run['seconds']:.3g}",
        f"{run['bytes'] / 1e6:.1f}",
    ]


def _share(run: dict[str, Any]) -> float:
    return float(run["bytes"] / (8 * run["rows"] * run["columns"]))


def _against(page: Page, job: dict[str, Any], setting: str) -> str:
    """A peer that got the wrong answer is given no ratio."""
    name, fault = job[setting]["name"], job[setting]["fault"]
    verdict = f"*{_word(page, fault)}*" if fault else f"**{times(ratio(job, setting))}**"
    return f"{verdict}<br><small>{name}</small>"


def _table(page: Page, head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(_word(page, cell) for cell in line)} |" for line in lines)


def _jobs(page: Page, jobs: list[dict[str, Any]]) -> str:
    rows = [
        [
            f"{_word(page, job['task'])}<br><small>{_data(page, job)}</small>",
            _against(page, job, "best"),  # second, so that a phone shows it without scrolling
            _against(page, job, "default"),
            times(job["threaded_ratio"]),
            _digits(1e3 * job["ours"]),
        ]
        for job in jobs
    ]
    against = ["Against the quickest", "Against the default"]
    head = ["Job", *against, "Default threads", "Our time (ms)"]
    return _table(page, head, rows)


def _chart(page: Page, name: str, draw: Callable[["Axes"], None], alt: str, caption: str) -> str:
    def build(folder: Path) -> None:
        import matplotlib
        from matplotlib.figure import Figure

        from scripts.website import themes

        with matplotlib.rc_context(themes.style()):
            figure = Figure(figsize=(6.4, 5.4), layout="constrained")
            draw(figure.add_subplot())
            themes.save_figure(figure, folder / name)

    sources = [RESULTS, Path(__file__), *DRAWING]
    folder = cached(f"benchmark-{name}-{page.language}", sources, build, uses_library=False)
    return figures.show(page, folder / name, f"{page.folder}assets/benchmarks", alt, caption)


def _speed_chart(page: Page, jobs: list[dict[str, Any]]) -> str:
    def draw(ax: "Axes") -> None:
        ordered = sorted(jobs, key=ratio)
        labels = [
            f"{fill(_word(page, j['task']), 22)}\n"
            + (_size(*j["shape"]) if j["group"] == "formulas" else _data(page, j))
            for j in ordered
        ]
        bars = ax.barh(labels, [ratio(job) - 1 for job in ordered], left=1, height=0.6)
        ax.bar_label(bars, [times(ratio(job)) for job in ordered], padding=4)
        ax.set(xscale="log", xlim=(1, 100), xlabel=_word(page, "Speed-up"))
        ax.set_xticks([1, 3, 10, 30], ["1×", "3×", "10×", "30×"])
        ax.tick_params(axis="y", labelsize=9)

    alt = page.pick(
        en="Bars of linreg's speed-up on the main jobs. The tables below give the numbers.",
        zh="主要任务加速比的横向条形图，具体数字见下文各表。",
    )
    caption = page.pick(
        en="Jobs where we lead the quickest peer with the same answer, on a logarithmic scale.",
        zh="`linreg` 领先的几项任务，对比的是结果相同的最快设置。横轴为对数刻度。",
    )
    return _chart(page, "speed", draw, alt, caption)


def _digits_chart(page: Page, digits: dict[str, dict[str, float]]) -> str:
    def draw(ax: "Axes") -> None:
        rows = list(digits.values())
        ax.barh(
            list(digits),
            [row["ceiling"] for row in rows],
            height=0.86,
            color="0.9",
            label=_word(page, "ceiling"),
        )
        for library, marker, lift in zip(rows[0], "os^x", (-0.3, -0.1, 0.1, 0.3), strict=False):
            heights = [k + lift for k in range(len(rows))]
            ax.plot(
                [row[library] for row in rows], heights, marker, label=library, ms=5, clip_on=False
            )
        ax.set(xlabel=_word(page, "Correct digits of the worst coefficient"), xlim=(0, 15.5))
        ax.invert_yaxis()
        ax.legend(loc="lower center", bbox_to_anchor=(0.45, 1), ncols=3, frameon=False)

    alt = page.pick(
        en="Correct digits of four libraries on eleven data sets, as in the table below.",
        zh="四个库在十一个数据集上的正确位数，具体数字见下表。",
    )
    caption = page.pick(
        en="Each bar ends at the ceiling. The circles, `linreg`, sit at the ends of the bars.",
        zh="每个条形止于上限。请比较圆点（`linreg`）与条形末端的位置。",
    )
    return _chart(page, "digits", draw, alt, caption)
