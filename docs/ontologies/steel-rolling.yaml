# The schema of KEWE-BERT's steel rolling line (its tables 1 and 2). It gives no domains or ranges.
classes: [Equip, StaOrg, Mat, BusiAct, EquipPara, Text]
relations:
  is-before:
  is-after:
  is-part-of: {role: partOf}
  relates-to:
  needs:
  generates:
  comes-from:
terms:
  Equip: [combustion fan, hydraulic system]
  StaOrg: [workshop operator, production department]
  Mat: [iron ore, slag]
  BusiAct: [hot rolling, cold rolling]
  EquipPara: [circulating tank liquid level, heating furnace gas flow]
  Text: [daily production plan, process rule library]
