// The engine's messages in Chinese, by their codes. `{0}` is a message's first value.

/** @type {Record<string, string>} */
export const ENGINE_ZH = {
  // Refusals
  bad_request: "请求有误",
  illegal_move: "着法不合规则",
  game_over: "对局已结束",
  bad_record: "棋谱无法读取，或无法写成此格式",
  bad_proof: "无法读取证明",
  no_book: "没有可用的开局库",

  // Faults in a record
  unknown_format: "无法识别棋谱的格式",
  cut_short: "文件不完整，可能已被截断",
  occupied: "{0} 已有棋子",
  off_board: "有棋子在 {0}×{0} 棋盘之外，请检查棋盘大小",
  move_after_end: "对局结束后仍有着法，请检查规则",
  two_winners: "双方都已连五，无法判定胜负",
  other_size: "棋谱的棋盘大小是 {0}，不是 {1}",
  unknown_rule: "无法识别规则 {0}，请选择规则",
  second_rule: "{0} 与先前的规则冲突，请选择规则",
  misspelt_field: "无法识别字段 {0}，且缺少 {1}",
  outside_game: "{0} 在对局的括号之外",
  variation_in_text: "从 {0} 起的着法在括号内；变化请用 SGF 书写",
  gap_or_pass: "{0} 可能表示停着；停着请写作 --，否则请删去",
  uneven_numbers: "序号 {0} 后有两手，序号 {1} 后只有一手；停着请写作 --",
  move_or_label: "{0} 可能是着法，也可能是标签；着法请与前面连写，标签前请加制表符",
  empty_field: "数字之间有一项为空",
  points_or_offsets: "{0} 作为坐标是 {1}，作为距中心的偏移是 {2}；请写点的名称，偏移则写作 +{0}",

  // Warnings
  main_line_stops: "主变化中有不合规则的着法，只读到它之前",
  vague_rule: "{0} 没有说明胜负规则",
  unknown_field: "无法识别 {0}",
  unplaced_stones: "属性 {0} 可能含有棋子，但没有摆上",
  differs_from_tree: "{0} 与变化树不一致，以变化树为准",
  link_shows_earlier: "链接显示第 {0} 手，但已读入全部 {1} 手",
  two_results: "结果以 {0} 为准，而非 Result 标签",
  unlisted_player: "名单中没有棋手 {0}",
  moves_after_label: "第 {0} 字节的文字标记后有着法，该标记没有落子",
  row_continues: "有一行被当作上一局的后续着法",
  taken_as_label: "{0} 在制表符之后，被当作标签而非着法",
  taken_as_move: "{0} 被当作着法而非标签",
  taken_as_name: "{0} 被当作姓名而非着法",

  // What a format cannot hold
  variations: "变化中的 {0} 手",
  setup: "哪些棋子是摆上去的",
  passes: "停着",
  comments: "{0} 条注释",
  labels: "{0} 个文字标记",
  marks: "{0} 个符号标记",
  names: "对局者姓名",
  result: "对局结果",
  rule: "规则",
  size: "棋盘大小",
  properties: "{0} 等属性",
};
