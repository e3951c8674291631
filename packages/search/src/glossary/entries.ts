// A model-written glossary of programming terms. An entry is `CHINESE,CHINESE:ENGLISH ENGLISH`, where the English words
// are alternatives, the usual one first. An alternative in camel case is a phrase. Terms of Taiwan and Hong Kong are
// written in simplified characters, to which `traditional-characters.ts` converts a query.
export const GLOSSARY_ENTRIES = `
添加,新增,增加,加上,加入,补充,补上:add; 删除:delete remove; 移除,去掉,去除,删掉,拿掉:remove drop; 修复,修正,改正,修好:fix
修改,更改,改变,变更,改动:change modify; 更新:update; 升级:upgrade bump; 降级:downgrade fallback; 创建,建立,新建:create; 生成,产生:generate
获取,取得,获得,得到:get fetch; 设置,设定:setting set setup; 配置,组态:config configure setting; 选项:option; 偏好:preference
读取,读:read; 写入,写:write; 只读,唯读:readOnly; 保存,储存,存储:save store storage; 加载,载入:load; 预加载,预载:preload; 卸载:unload uninstall unmount
打开,开启:open enable; 关闭:close shutdown disable; 启动:start launch startup; 开始:start begin; 停止:stop; 结束:end finish; 重启,重新启动:restart
暂停:pause suspend; 恢复,还原:restore resume recover; 继续:continue resume; 取消:cancel; 中止,中断:abort interrupt; 终止:terminate kill; 退出,离开:exit quit
运行,执行:run execute; 运行时,执行期:runtime; 调用,呼叫:call invoke; 返回,回传,传回:return; 传入,传递:pass; 抛出,引发,掷出:raise throw; 捕获,捕捉:catch capture
发送,传送,送出:send; 接收,收到:receive; 发布:publish release; 订阅:subscribe; 发布订阅:pubsub; 广播:broadcast; 通知:notify notification; 推送:push; 拉取:pull fetch
上传:upload; 下载:download; 导入,汇入,引入:import; 导出,汇出:export; 安装:install; 部署:deploy; 构建,建置,建构:build; 编译:compile; 打包:bundle package pack
检查:check inspect; 校验,验证:validate verify; 确认:ack acknowledge confirm; 检测,侦测:detect; 测试:test; 单元:unit; 集成,整合:integration; 回归:regression; 覆盖率:coverage
夹具:fixture; 模拟:mock simulate; 断言:assert; 基准:benchmark; 调试,除错,侦错:debug; 跟踪,追踪:trace track; 回溯:traceback backtrack; 监控,监视:monitor watch; 监听:listen
解析,剖析:parse resolve; 解析器:parser resolver; 格式:format; 格式化:format; 序列化:serialize pickle marshal; 反序列化:deserialize unmarshal; 编码:encode; 解码:decode; 转义,跳脱:escape quote
压缩:compress gzip zip; 解压,解压缩:decompress unzip; 加密:encrypt crypto; 解密:decrypt; 签名,签章:signature sign; 哈希,散列,杂凑:hash; 摘要:digest summary; 校验和:checksum
转换,转成,转为,转:convert transform cast; 变换:transform; 映射,对应:map; 过滤,筛选:filter; 排序:sort order; 顺序:order; 分组:group; 合并:merge; 拆分,分割,切分:split; 拼接,串接:concat join
搜索,搜寻:search; 查找,寻找:find lookup; 查询:query; 匹配,比对:match; 替换,取代,代替:replace; 比较,对比:compare; 差异:diff; 复制,拷贝:copy duplicate clone; 深拷贝:deepcopy; 克隆:clone
移动,移到:move; 重命名,改名,重新命名:rename; 插入:insert; 追加,附加:append attach; 截断:truncate; 清空,清除:clear purge; 清理:clean cleanup; 重置,重设:reset; 刷新,重新整理:refresh flush
初始化:init initialize; 注册:register registry; 注销,登出:logout unregister; 绑定,系结:bind bound; 解绑:unbind; 挂载:mount; 注入:inject; 分配:allocate assign; 释放:release free; 销毁:destroy dispose
计算:compute calculate; 计数:count counter; 数量,个数,次数:count number; 统计:stats statistics; 测量:measure; 指标:metric; 求和,总计,合计:sum total; 平均:average; 遍历,迭代:iterate walk; 循环,回圈:loop cycle; 递归,递回:recursive
处理:handle process; 处理器,处理程序:handler processor; 分发,派发,分派:dispatch; 调度,排程:schedule; 调度器,排程器:scheduler; 触发:trigger emit fire; 等待:wait await pending; 休眠,睡眠:sleep; 轮询:poll; 重试:retry
跳过,略过:skip; 忽略:ignore; 拒绝:reject refuse deny; 接受:accept; 允许:allow; 禁止:forbid disallow; 防止,阻止:prevent block; 避免:avoid; 启用:enable; 禁用,停用:disable; 切换:switch toggle; 支持,支援:support
保留,保持:keep preserve; 覆盖,覆写,重写:override overwrite rewrite; 继承:inherit; 实现,实作:implement; 重构:refactor; 优化,最佳化:optimize; 简化:simplify; 改进,改善,提升,提高:improve; 弃用,废弃,过时:deprecate
迁移:migrate; 兼容,相容:compat compatible; 回退,后备:fallback; 回滚:rollback; 撤销,复原:undo revoke; 撤回:revert; 重做:redo; 提交:commit submit; 分支:branch; 补丁:patch; 版本:version; 仓库,储存库:repository repo
使用:use; 复用,重用:reuse; 应用:app apply application; 应用程序,应用程式:app application; 提供:provide; 包含,包括:include contain; 排除:exclude; 选择,选中,选取:select; 选择器:selector picker; 提取,抽取,撷取:extract
显示,展示:show display; 隐藏:hide hidden; 打印,列印:print; 输出:output; 输入:input; 报告,回报:report; 记录:log record; 日志:log logger; 警告:warn; 提示:hint tooltip prompt; 帮助:help; 说明,描述:description
错误,出错,报错:error; 异常,例外:exception; 失败:fail failure; 成功:success; 崩溃,当机:crash panic; 缺陷:bug; 泄漏,泄露:leak; 溢出,溢位:overflow; 越界:outOfRange; 死锁,死结:deadlock; 竞态,竞争:race; 卡住,挂起,停滞:hang stall
超时,逾时:timeout; 过期,到期:expire; 延迟,延时:delay latency defer; 间隔:interval; 定时器,计时器:timer; 定时:cron crontab periodic timer; 周期:period cycle; 倒计时:countdown; 心跳:heartbeat; 生命周期:lifecycle; 时长,持续时间:duration
时间:time; 时间戳,时间戳记:timestamp; 日期:date; 时区:timezone; 夏令时:dst; 时钟:clock; 日历:calendar; 毫秒:millisecond ms; 秒:second; 分钟:minute; 小时:hour
文件,档案:file; 文件名,档名:fileName; 文件夹,资料夹,目录:directory dir folder; 路径:path; 扩展名,副档名:extension; 后缀,字尾:suffix; 前缀,字首:prefix; 描述符:descriptor fd; 符号链接,软链接:symlink; 磁盘,磁碟,硬盘:disk; 临时,暂存:temp tmp temporary
文档,说明文件:doc documentation document; 文档字符串:docstring; 注释,注解:comment annotation; 自述文件:readme; 示例,例子,范例:example sample; 教程:tutorial; 错别字,笔误,拼写:typo spelling; 模板,范本,样板:template; 许可证:license
代码,程式码,源码:code source; 程序,程式:program; 脚本,指令码:script; 模块,模组:module; 包,套件:package; 库,函式库:library lib; 框架:framework frame; 依赖,相依:dependency; 插件,外挂:plugin addon; 扩展,扩充:extension extend; 组件,元件:component
函数,函式:function; 方法:method; 类,类别:class; 基类,父类:base; 子类:subclass; 对象,物件:object; 实例,执行个体:instance; 接口,介面:interface api; 属性:attribute property prop; 字段,栏位:field; 成员:member; 构造,建构子:constructor
参数,引数:parameter argument arg param; 变量,变数:variable var; 常量,常数:constant; 值,取值:value; 键:key; 名称,名字,名:name; 别名:alias; 标识,标识符,识别码:id identifier; 命名空间:namespace; 作用域,范围:scope range; 声明,宣告:declare; 定义:define definition
类型,型别:type; 类型提示,类型标注,类型注解:typing typeHint annotation; 泛型:generic; 枚举,列举:enum; 结构体,结构:struct structure; 指针,指标:pointer; 引用,参考,参照:reference ref; 弱引用:weakref; 反射:reflect; 装饰器:decorator; 闭包:closure; 宏,巨集:macro
回调,回呼:callback; 钩子,挂钩:hook; 生成器,产生器:generator; 迭代器:iterator; 表达式,运算式:expression; 正则,正则表达式,正规表示式:regex regexp; 语句,陈述式:statement; 条件:condition; 运算符,操作符:operator; 语法:syntax grammar; 关键字:keyword; 符号:symbol
字符串,字串:string str; 字符,字元:character char; 字符集:charset; 字节,位元组:byte; 位元,比特:bit; 二进制,二进位:binary; 十六进制:hex; 整数:int integer; 浮点,浮点数:float double; 小数:decimal; 数字,数值:number numeric; 布尔,布林:bool boolean
数组,阵列:array; 列表,清单,串列:list; 字典:dict dictionary; 集合:set collection; 元组:tuple; 切片:slice; 队列,伫列,排队:queue; 栈,堆栈,堆叠:stack; 堆:heap; 二叉:binary; 树:tree; 节点,结点:node; 链:chain; 链表:linkedList; 矩阵:matrix; 向量:vector; 序列:sequence
索引,下标:index; 偏移,位移:offset; 长度:length len; 大小,尺寸:size dimension; 容量:capacity; 元素:element; 条目,项:item entry; 项目,专案:project item; 组,群组:group; 块,区块,分块:block chunk; 批量,批次:batch bulk; 段,片段:segment fragment; 行:line row; 列:column
空:empty null nil none; 空值:null nil none empty; 空格,空白:space whitespace blank; 换行:newline wrap; 缩进,缩排:indent; 括号:bracket parenthesis; 引号:quote; 斜杠,斜线:slash; 逗号:comma; 短横线,连字符:dash hyphen; 下划线,底线:underscore underline; 分隔符:separator delimiter
大写:upper uppercase; 小写:lower lowercase; 大小写:case; 通配符,万用字元:wildcard glob; 占位符:placeholder; 模式:mode pattern schema; 规则:rule; 策略,政策:policy strategy; 算法,演算法:algorithm; 逻辑:logic; 行为:behavior; 功能,特性:feature; 标志,旗标,开关:flag; 标记:mark tag flag; 标签:tag label tab
默认,缺省,预设:default; 自定义,自订,定制:custom; 内置,内建:builtin; 全局,全域:global; 本地,本机,局部:local; 远程,远端:remote; 内部:internal; 外部:external; 公共,公开:public; 私有:private; 静态:static; 动态:dynamic; 抽象:abstract; 可选:optional; 必需,必填:required
最大,最大值,上限:max maximum limit; 最小,最小值,下限:min minimum; 限制:limit restrict; 阈值,门槛:threshold; 配额:quota; 优先级,优先:priority; 深度:depth; 级别,层级,等级:level; 权重:weight; 随机,乱数:random; 唯一:unique; 重复:duplicate repeat; 去重:dedupe duplicate; 多余,冗余:redundant
无效,非法:invalid; 有效,合法:valid; 缺少,缺失,丢失,遗失:missing lost; 未知:unknown; 未定义:undefined; 未使用,无用:unused; 存在,已有:exist; 冲突:conflict; 一致:consistent; 相等:equal; 严格:strict; 显式,明确:explicit; 嵌套,巢状:nested; 多个:multiple multi; 单个:single
第一,首个:first; 最后:last final; 下一个:next; 上一个,前一个:previous; 当前,目前:current; 旧:old legacy; 原始:raw original; 尾部,末尾,结尾:trailing end tail; 父:parent; 子:child sub; 根:root; 相对:relative; 绝对:absolute; 规范化,标准化,正规化:normalize; 标准:standard; 两次:twice
数据,资料:data; 元数据,中继资料:metadata meta; 信息,资讯:info; 消息,讯息:message; 内容:content; 文本,文字:text; 结果:result; 状态:state status; 上下文:context; 环境:environment env; 资源:resource asset; 来源,源:source origin; 目标:target destination; 历史:history; 快照:snapshot; 备份:backup
数据库,资料库:database db; 表,资料表:table; 事务,交易:transaction; 主键:primaryKey; 外键:foreignKey; 模型:model; 实体:entity; 游标,光标:cursor; 分页:pagination page; 聚合:aggregate; 分片:shard; 分区:partition; 副本:replica copy; 集群,丛集:cluster; 持久化,持久:persist; 桶:bucket
缓存,快取:cache; 缓冲,缓冲区:buffer; 内存,记忆体:memory; 垃圾回收:gc garbage; 淘汰,驱逐:evict; 性能,效能:performance; 速度:speed; 速率,频率:rate frequency; 限流,节流,限速:throttle rateLimit; 防抖:debounce; 懒,惰性:lazy; 流,串流:stream; 管道,管线:pipeline pipe; 通道,频道:channel
进程,行程:process; 子进程:subprocess child; 线程,执行绪:thread; 协程:coroutine; 工作进程,工作线程,工作者:worker; 守护进程:daemon; 任务:task job; 作业:job; 池:pool; 锁,锁定:lock; 互斥:mutex; 信号量:semaphore; 原子:atomic; 信号,讯号:signal; 事件:event; 槽,槽位:slot
异步,非同步:async asynchronous; 同步:sync; 并发,并行:concurrent parallel concurrency; 阻塞:block; 空闲,闲置:idle free; 忙碌:busy; 后台,背景:background; 生产者:producer; 消费者,消费:consumer; 消息代理:broker; 完成:complete finish done; 就绪:ready; 隔离:isolate; 共享,分享,共用:share; 分离:detach
网络,网路:network; 请求:request; 响应,回应:response; 头,头部,请求头,响应头,标头,头信息:header; 正文,主体,请求体,响应体:body; 状态码:statusCode status; 载荷,负载:payload load; 网址:url; 链接,连结:link; 地址,位址:address; 主机:host; 主机名:hostname; 域名,网域,域:domain; 端口,连接埠:port
连接,连线:connect connection; 重连:reconnect; 断开:disconnect; 套接字,通讯端:socket; 协议,协定:protocol scheme; 传输:transport transfer; 代理:proxy agent; 隧道:tunnel; 网关,闸道:gateway; 转发:forward; 重定向,跳转,重新导向:redirect; 路由:route; 路由器:router; 端点:endpoint; 握手:handshake
服务:service; 服务器,伺服器,服务端:server; 客户端,用户端:client; 前端:frontend; 后端:backend; 中间件,中介软体:middleware; 控制器:controller; 控制:control; 拦截:intercept; 劫持:hijack; 协商:negotiate; 跨域:cors; 会话,工作阶段:session; 表单:form; 附件:attachment; 邮件,电子邮件,邮箱:mail email; 短信,简讯:sms
浏览器:browser; 网站,站点:site website; 页面,网页:page; 引擎:engine; 适配器,配接器:adapter; 工厂:factory; 包装,封装:wrap wrapper; 管理器,管理:manager manage; 单例:singleton; 观察者:observer; 工具:tool util; 辅助:helper; 核心:core; 内核:kernel
用户,使用者:user; 用户名:username; 账户,账号,帐号,帐户:account; 密码:password; 登录,登入:login; 认证,鉴权,身份验证:auth authenticate; 授权:authorize; 权限:permission; 角色:role; 管理员:admin; 令牌,权杖:token; 密钥,金钥:key secret; 凭据,凭证:credential; 证书:certificate cert; 验证码:captcha
安全:security safe secure; 信任,可信:trust; 漏洞:vulnerability; 沙箱,沙盒:sandbox; 白名单:allowlist whitelist; 黑名单:blocklist blacklist; 审计,稽核:audit; 审批,批准:approve approval; 访问,存取:access visit; 租户:tenant; 团队:team; 组织:organization; 邀请:invite; 头像:avatar
命令,指令:command cmd; 命令行,命令列:cli commandLine; 终端,终端机:terminal; 控制台,主控台:console; 系统:system; 平台:platform; 容器:container; 镜像,映像:image mirror; 设备,装置:device; 驱动:driver; 开发:dev development; 生产:production; 工作区:workspace; 工作流:workflow; 健康:health; 入口:entry main
界面:ui interface; 视图,检视:view; 窗口,视窗:window; 视口:viewport; 屏幕,萤幕:screen; 全屏,全萤幕:fullscreen; 布局,版面:layout; 面板:panel; 侧边栏,侧栏:sidebar; 工具栏,工具列:toolbar; 导航,导览:navigation nav; 菜单,选单:menu; 右键菜单:contextMenu; 下拉:dropdown; 按钮:button; 图标,图示:icon
对话框,弹窗:dialog modal popup; 遮罩:overlay mask; 横幅:banner; 徽标,徽章:badge logo; 标题:title heading; 页脚:footer; 表格:table; 单元格:cell; 网格:grid; 卡片:card; 图表:chart; 进度:progress; 复选框:checkbox; 滑块:slider; 编辑:edit; 编辑器:editor; 预览:preview; 剪贴板,剪贴簿:clipboard; 粘贴,贴上:paste; 剪切:cut
点击,单击,点选:click; 双击:doubleClick; 拖动,拖拽,拖曳:drag; 拖放:drop drag; 滚动,卷动:scroll; 悬停:hover; 焦点,聚焦:focus; 鼠标,滑鼠:mouse pointer; 键盘:keyboard; 快捷键,快速键:shortcut hotkey; 触摸,触控:touch; 手势:gesture; 移动端,手机:mobile phone; 平板:tablet; 桌面:desktop; 动作,操作:action operation
渲染,算绘:render; 绘制,绘图:draw paint; 画布:canvas; 场景:scene; 图层:layer; 动画:animation; 样式:style; 主题:theme topic; 深色,暗色:dark; 颜色,色彩:color; 透明:opacity transparent; 字体,字型:font; 高亮:highlight; 边框:border; 边距:margin padding; 阴影:shadow; 填充:fill padding; 闪烁:flicker
图片,图像,影像:image picture; 缩略图,缩图:thumbnail; 视频,影片:video; 音频,音讯:audio; 媒体:media; 播放:play; 嵌入:embed; 像素:pixel; 宽度,宽:width; 高度:height; 行高:lineHeight; 比例,宽高比:ratio scale; 位置:position location; 坐标,座标:coordinate; 方向:direction; 角度:angle; 距离:distance; 边界:bound boundary
缩放:zoom scale; 调整大小:resize; 旋转:rotate; 翻转:flip; 平移:translate pan; 裁剪:crop clip; 对齐:align; 居中,中心:center; 吸附:snap; 停靠:dock; 折叠:collapse fold; 展开:expand; 水平:horizontal; 垂直:vertical; 形状:shape; 点:point; 线条,直线,线:line linear; 曲线:curve; 箭头:arrow; 矩形:rectangle; 相交:intersect; 碰撞:collision; 断点:breakpoint
语言:language; 翻译:translate; 国际化:i18n; 本地化,在地化:locale localize; 无障碍:accessibility; 协作:collab collaboration; 聊天:chat; 对话:conversation chat; 评论,留言:comment; 文章:article post; 分类:category; 收藏:favorite; 推荐:recommend; 反馈,回馈:feedback; 问题:issue problem question; 回复:reply
订单:order; 商品,产品:product; 购物车:cart; 库存:inventory stock; 价格:price; 金额:amount; 费用:fee cost; 运费:shipping; 折扣:discount; 优惠券:coupon; 支付,付款:pay payment; 退款:refund; 结账,结算:checkout settle; 发票:invoice; 账单:bill; 余额:balance; 货币:currency; 税:tax; 客户,顾客:customer
训练:train; 推理,推断,推论:infer inference; 预测:predict; 评估:evaluate eval; 数据集,资料集:dataset; 样本,采样,取样:sample; 特征:feature; 张量:tensor; 梯度:gradient; 损失:loss; 分词:tokenize; 提示词:prompt; 智能体:agent; 检查点:checkpoint; 分数,评分:score; 排名:rank; 精度:precision; 分析:analyze analysis
`;
