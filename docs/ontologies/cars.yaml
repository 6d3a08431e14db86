# The car relations of the BiGRU-attention paper, with the facts that it quotes. Its fourth
# relation, Unknown, is the lack of a statement.
classes: [Car]
relations:
  sameLevel: {from: Car, to: Car}
  homology: {from: Car, to: Car}      # they come from one country
  subordinate: {from: Car, to: Car}   # a maker and one of its brands or models
terms:
  Car:
    Magotan: 迈腾
    Passat: 帕萨特
    Camry: 凯美瑞
    Regal: 君威
    Citroen: 雪铁龙
    Peugeot: 标致
    FAW-Volkswagen: 一汽大众
    Jetta: 捷达
facts:
  - [Magotan, sameLevel, Passat]
  - [Camry, sameLevel, Regal]
  - [Citroen, homology, Peugeot]
  - [FAW-Volkswagen, subordinate, Jetta]
