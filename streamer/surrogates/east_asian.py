"""Characters that Japanese and Chinese names are built from. Faker lists too few whole ones."""

from itertools import product


def _joined(firsts: str, seconds: str) -> list[str]:
    return [first + second for first, second in product(firsts, seconds.split()) if first != second]


def japanese_family_names() -> list[str]:
    """Features of the land, as most are: a quality or a plant, then a place."""
    return _joined(
        "山田中小大高松竹梅杉森北南東西上下内宮石岩川池井村野原藤木桜青赤黒白金水長平古新今本吉福富永久浅深荒秋春熊栗柳菊片横坂岡島浜谷星堀",
        "田 川 村 山 野 本 井 木 島 原 沢 崎 岡 谷 口 橋 林 森 内 下 上 西 尾 瀬 浦 部 倉 塚 江 垣 "
        "松 永 石 坂 畑 辺 沼 池 宮 城",
    )


def japanese_given_names(gender: str) -> list[str]:
    if gender == "f":
        stems = "愛彩恵真由千友知智直美裕優陽春夏秋雪花桃理里麻奈紀佳絵綾静詩沙晴瑞結玲和幸明純史咲琴"
        endings = "子 美 香 奈 菜 花 華 恵 江 代 織 音 乃 穂 里 紀 佳 実 帆 希"
        return [*"愛彩恵綾咲葵遥舞萌瞳", *_joined(stems, endings)]
    stems = "健浩隆雄翔大拓直和正秀俊康達哲智裕良光信義勝孝英幸貴洋亮慎圭啓修昭克泰龍悠陽優誠"
    endings = "太 郎 介 也 一 二 樹 彦 夫 男 司 平 人 之 志 明 輝 吾 治 弘 太郎 一郎"
    return [*"健浩隆翔誠亮修明武剛進清茂博勇実", *_joined(stems, endings)]


def chinese_given_characters(gender: str) -> str:
    shared = "文子嘉思晓雨欣宁安晨佳一清新乐天海春永明瑞亦心书景若"
    if gender == "f":
        return shared + "婷怡雅静丽芳敏慧琳雪梅兰萍玲娟艳秀淑美萱涵妍诗梦瑶琪悦颖洁倩莹薇蕾月彤璐丹燕"
    return shared + "伟强军杰涛浩宇轩俊志建国德成峰鹏飞斌辉刚勇毅博泽凯翔哲睿航东平华荣庆立家振锋磊"
