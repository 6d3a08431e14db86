"""The cue lists of English and Chinese, as patterns over lower-case text.

A cue starts with a plain letter, which `rules` indexes it by, so what must come before it is a
look-behind at its end. Of the cues that start at one place, the first listed wins.
"""


def _listed(text: str) -> list[str]:
    """Patterns that are set apart by a line break or by two spaces."""
    return [cue for line in text.splitlines() for cue in line.strip().split("  ") if cue]


# To lack one of these is a fault, whereas to lack a fault is a negation.
SUPPLY = (
    "power|supply|flow|pressure|suction|vacuum|signal|output|input|voltage|current|spark|charge|"
    "drive|display|response|reading|feedback|comms?|communications?|control|compression|boost|"
    "heat|air|oil|fuel|water|steam|coolant|grease|lube|lubrication|brakes|steering|lights?|"
    "movement|continuity|电源?|动力|压力|油压|电压|电流|流量|信号|输出|显示|反应|响应|机?油|水|怠速"
)
FUNCTION = (
    "(?:work|start|run+|operat|function|turn|rotat|spin+|mov|open|clos|shut+|stop+|charg|cool|"
    "heat|pump|prim|lift|rais|lower|hold|seal|seat|engag|disengag|extend|retract|respond|read|"
    "crank|fir(?=ing)|drain|build|shift|steer|track|latch|lock|switch|communicat|flow)"
    "(?:e?s?|ing)(?: up| off| down| over)?|started|opened|closed|engaged|seated|sealed|"
    "tight|secured?|aligned|connected|charged|lubricated|level|available|serviceable|"
    "启动|起动|工作|运[行转]|动作|转动?|亮|着车|制[冷热]|充电|打开|关闭|开启|吸合|复位|换向|上量"
)

# These tell a mention's kind where the ontology does not.
FAULT = (
    r"\b(?:leak|crack|damag|fail|fault|defect|wear|worn|corro|ero[ds]|loos|loss|brok|bent|"
    "break(?!er)|burn(?!er)|nois|vibrat|block|clog|seiz|stuck|stick|overheat|contamina|drop|"
    r"spill|surge|spike|ingress|seep|weep|issue|problem)\w*|"
    "[漏裂损坏磨松堵卡断烧蚀锈抖]|故障|异[响常]|过[热高低]"
)
INSPECTION = (
    r"\b(?:check|chk|ck|insp|examin|test|measur|monitor|investigat|survey|scan|look|search|sampl|"
    r"analy[sz]|diagnos|troubleshoot|borescop)\w*|\b(?:ndt|ut|mpi)\b|[检排复]查|查看|测|试|诊断|探"
)
ACTION = (
    rf"{INSPECTION}|\b(?:replac|repair|renew|chang|swap|install|refit|overhaul|rebuil|clean|adjust|"
    r"(?:re)?tighten|(?:re)?align|(?:re)?weld|reseal|reset|servic|lubricat|calibrat|remov|fix)\w*|"
    r"\bc/o\b|换|修|清[洗理扫]|调整|紧固|安装|拆|校|处理"
)

BULLET = (
    r"(?:[(（]?(?:\d{1,2}|[a-h一二三四五六七八九十])[.．、)）](?!\d)|[①-⑳•*·–-]|[一二三四五六]是)"
)
# A sentence that starts so goes on with a list, and one that has LIST_END stops it there.
LIST_GOES_ON = r"(?:or|another|alternatively|a second|a third)\b|或|其次|另一|再者"
LIST_END = (
    r"\b(?:but|however|found|showed|revealed|confirmed|actions?|remedy|so)\b|"
    "但|然而|经过?[检排拆测]|发现|确[认定]|最[终后]|实际|实测|处理(?:方法|措施)?[:：]"
)
CLAUSE_END = (
    r"\b(?:but|however|al?though|though|yet|whereas|while|except|apart|only|just|so|then|because|"
    "due|owing|caus(?:ed|ing)|result(?:ed|ing)|leading|after|before|when|until|since|which|who|"
    r"found)\b|但|然而|不过|可是|而|却|只|因|由于|所以|导致|造成|引起|致使|发现"
)

_END = r"(?= *(?:$|[^\w ]|(?:at|on|in|by|near|during|but|and|from)\b))"
_SEEN = (
    "(?:found|seen|observed|detected|noted|evident|present|visible|apparent|identified|"
    "reproduced|duplicated)"
)
_SHOW = "(?:find|see|show|reveal|detect|observe|notice|indicate|identify|have|cause|result in)"
_CAUSES = "(?:root )?(?:causes|reasons|explanations|faults|(?:cause|reason)(?= ?:))"
_TIME = (
    "(?:shut(?:down)?|outage|stop|turnaround|service|overhaul|opportunity|week|month|year|shift|"
    r"visit|pm|campaign|down ?day|inspection|\d+ ?h(?:ou)?rs?)"
)
_MONTH = "(?:in|on|of|since|until|by|from|last|next|early|late|mid|during|for)"

CUES = {
    # A doubt that is spelled like a denial.
    "still_open": _listed(r"""
        not (?:yet )?(?:been |be )?(?:ruled out|excluded|confirmed)
        can(?:not|['’]t| not) be (?:ruled out|excluded)  could not be (?:ruled out|excluded)
        不能排除(?!\w)  无法排除的?可能  待确认  待查
    """),
    "absent": _listed(rf"""
        not (?:been )?{_SEEN}{_END}  could not be {_SEEN}  ruled out{_END}  excluded{_END}
        gone{_END}  gone(?= after| now)  disappeared  eliminated{_END}  absent{_END}
        negative(?= *(?:$|[,.;]))
        not (?:recur(?:red)?|reappear(?:ed)?)  no longer {_SEEN}
        消失  不再出现(?!\w)  未再出现(?!\w)  没有再出现(?!\w)  未再现  不存在(?!\w)  未发现(?!\w)
        未见(?!\w)  已被?排除(?!\w)  被排除  消除(?<=已经?消除)(?!\w)
    """),
    "none": _listed(rf"none {_SEEN}  nil {_SEEN}  none(?<=: ?none)  nil(?<=: ?nil)"),
    "undone": _listed(r"""
        not (?:yet )?(?:been )?(?:done|carried out|performed|completed?|required|needed|necessary)
        cancell?ed  unnecessary  未(?:进行|完成|执行|做)(?!\w)  取消(?!\w)
    """),
    "pseudo": _listed(rf"""
        no[. ]*#?\d+\w*  no(?<=\b(?:part|serial|order|tag|unit|item|model) no)
        no (?:\w+ )??(?:{SUPPLY})\b(?! (?:{FAULT}|was|were)| \w+ (?:{FAULT})\b(?<!ed|ng|en|se))
        no (?:change|improvement|effect|difference|access|spares?|stock|parts(?! \w+ed)|doubt|good)
        no (?:load|start|go|one|time)  no-\w+  not only  not just
        could(?: ?not|n['’]t)  can ?not
        can['’]t  will not(?! be)  won['’]t  would(?: not|n['’]t)  may(?= ?\d)  may(?<={_MONTH} may)
        may(?<=\d(?:st|nd|rd|th)?[ -]may)(?! be| have)  possible(?<=\b(?:as|if|not|where) possible)
        without (?:warning|success|delay)  planned(?<=\b(?:a|the|as) planned)
        scheduled(?<=\b(?:a|the|as|during) scheduled)  if (?:required|needed|necessary)
        无[法论]  不[能仅但断停]  未能  没法  尽可能  按计划  按需要?  根据需要
        应(?<=[感反响对相供适效]应)  应[力急用]  应该?是  拟(?<=[模虚]拟)  若干
    """),
    "causes": _listed(rf"""
        possible {_CAUSES}  potential {_CAUSES}  probable {_CAUSES}  likely {_CAUSES}
        candidate {_CAUSES}  suspected {_CAUSES}  common {_CAUSES}  typical {_CAUSES}
        causes (?:may|might|could|can)  possibilities  candidates
        可能(?=(?:的|存在的)?(?:故障)?(?:原因|因素|部位|点)|性?有?[:：]|性?有{BULLET})
        原因(?=(?:主要|一般|通常|大致)?(?:可能|有(?!关|待)))  常见(?=的?(?:故障)?原因)
        原因(?=(?:分析|如下|是|为)?[:：]?\s*{BULLET})  以下(?=几?[种个点]?(?:原因|情况|方面))
        考虑(?=\w{{0,5}}[:：])
    """),
    "advice": _listed(rf"""
        recommendations?(?= ?:)  recommended actions?  处理原则  建议(?=(?:如下)?[:：]|{BULLET})
    """),
    "doubted": _listed(rf"""
        suspected(?:{_END}|(?<=\b(?:is|are|was|were) suspected)(?! of| that| to be))
        likely(?= *(?:$|[,.;]))  possible(?= *(?:$|[,.;]))  probably(?= *(?:$|[,.;]))
        possibly(?= *(?:$|[,.;]))  maybe(?= *(?:$|[,.;]))  perhaps(?= *(?:$|[,.;]))
        is (?:the|a) (?:most )?(?:suspected|likely|probable|possible|apparent) (?:cause|source)
        believed to (?:be the cause|have caused)  thought to (?:be the cause|have caused)
        的可能  的嫌疑
    """),
    "doubt": _listed(rf"""
        possibl[ey]  poss  probabl[ey]  prob  potential(?:ly)?(?! transformer)  likely  perhaps
        presum(?:ably|ed)  apparently  maybe  may  might  could(?= be| have| also| \w+e\b)
        suspect(?:s|ed|ing)?  susp  suspicion  think(?:s)?  thought  believe[ds]?  assume[ds]?
        fear(?:s|ed)?  appear(?:s|ed)?(?= to| that)  appears  seem(?:s|ed)?  looks like
        suggest(?:s|ing|ive)  suggest(?:ed)?(?= that| an?\b)  indicat(?:es?|ing)(?= that)
        hints? at  points to  putative  hypothesi[sz]ed?  risk of  whether  if  in case of
        initially (?:attributed|reported|blamed|diagnosed)  first (?:attributed|reported as)
        cannot rule out  unclear  rule out(?<=to rule out)
        for(?<=(?:{INSPECTION})(?: (?!and |then )[^\s,.;]{{1,30}}){{0,6}} for)
        疑似?(?<![无质]疑)(?![问难])  怀疑  可能(?<!不可能)  或许  也许  或为  似乎  好像  估计
        推测
        猜测  以为  初步(?:判断|分析|认为|诊断|判定)  初判  起初(?:认为|判断|按)  不排除  不能排除
        有无  有没有  是否  是不是  如果  假如  若  一旦  以免  以防  防止  避免
    """),
    "deny": _listed(rf"""
        no(?! longer)  nil  zero(?= {FAULT})  without  w/o  neither  nor  free (?:of|from)
        negative for  absence of  ruled out(?! as)  not {_SHOW}  didn['’]t {_SHOW}
        doesn['’]t {_SHOW}
        failed to (?:find|show|reveal|detect)  none of
        未(?:曾|再)?(?:见到?|发现|检测到|检出|查出|测到|听到|看到|出现|发生|造成)
        没有?再?(?:发现|看到|听到|出现|发生|造成)  不存在  看不[到出]  听不到  险些  排除了(?!故障)
    """),
    # Work that was left undone. A machine that "failed to start" has a real fault.
    "omitted": _listed(r"""
        forg[eo]t(?:s|ten|ting)? to  fail(?:ed|s|ing|ure) to  neglect(?:ed|s|ing) to  omitted to
        忘[记了]
    """),
    "not": _listed(r"""
        not  no longer  never  isn['’]?t  wasn['’]?t  aren['’]?t  weren['’]?t  hasn['’]?t
        haven['’]?t  didn['’]?t  doesn['’]?t  don['’]?t  无需  无须  不需要?  不[用必予]
        无  没有?  未  不
    """),
    "plan": _listed(r"""
        to be  will(?! follow)  shall  should(?! have)  must(?! have)  plan(?:s|ning)?  schedule
        recommends?  proposes?  advises?  intends?  needs? to  quote for  sent for
        建议  计划  拟  准备  打算  安排  预计  将(?=[于在])  需要?  须  应[当该]?  待  择机  列入
        下次  下一?[周月步]  明[天日年]  必要时  到货[后再]
    """),
    # These stand on either side: "due for overhaul", "overhaul due".
    "booked": _listed(r"""
        planned(?! \w+(?:ance|ion|age)\b)  scheduled(?! \w+(?:ance|ion|age)\b)  recommended
        proposed  advised  booked  pending  awaiting  due(?! to)
    """),
    "later": _listed(rf"""
        next(?<!the next)(?= (?:\w+ )?{_TIME})  next(?<=(?:at|during) the next)(?= {_TIME})
        tomorrow  deferred  postponed  outstanding  requested  will follow  to follow
        when (?:\w+ ){{1,2}}(?:arrives?|available)
    """),
}

_FINE = (
    r"(?:\w+ )?(?:ok|okay|good|fine|normal|serviceable|intact|within|in (?:service|spec|use)|"
    r"to be|on order|awaiting|waiting|needs?|required|usable)\b"
)
_TROUBLE = (
    rf"(?:{FAULT}|\b(?:it|symptoms?|alarms?|errors?|condition|trouble)|\b(?:but|yet|and) the \w+)"
    "(?: has| have| had)?"
)
_MENDED = (
    "[有能见]?(?:明显|任何|多[少大]|得到)?(?:改善|好转|变化|效果|解决|排除|消除|消失|根除|止住)"
)
FAILURES = _listed(rf"""
    still(?! {_FINE}| (?:running|working|holding|operating)\b)
    persist(?:s|ed|ing)?(?<!(?:not|longer) \w+)  unchanged  unsuccessful(?:ly)?  ineffective
    remain(?:s|ed)?(?<={_TROUBLE} \w+)(?! {_FINE})  continue[ds](?<={_TROUBLE} \w+)
    return(?:s|ed)(?<={_TROUBLE} \w+)(?! to)  came back(?<={_TROUBLE} came back)
    recur(?:s|red)(?<!not \w+)  reappear(?:s|ed)(?<!not \w+)  as bad as  nothing changed
    no (?:change|improvement|difference|effect|better|help|avail|luck|joy|success)
    without (?:any )?(?:success|improvement|effect|result)  same (?:result|fault|problem|issue)
    not (?:help|fix|cure|clear|solve|resolve|stop|improve|alter)
    didn['’]?t (?:help|fix|cure|clear|solve|resolve|stop|improve)
    failed to (?:fix|cure|clear|solve|resolve|stop)
    依旧(?!正常|良好)  依然(?!正常|良好|完好)
    仍(?![然旧]?(?:正常|良好|完好|合格|可|能|需|在\w{{2,4}}内))
    如故
    照旧  还是(?=[不没无有会一]|{FAULT})  无效  无果  不见效  不起作用  不管用  没有?用(?!\w)
    无{_MENDED}
    未{_MENDED}  没{_MENDED}  不见{_MENDED}  再次出现  又出现  再现(?<!未再现)
    还在(?<=(?:问题|故障)还在)
    不变(?<=(?:现象|故障码?|症状)不变)
""")
