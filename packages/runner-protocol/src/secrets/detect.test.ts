// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the samples contain the interpolations of other languages.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { detectSecrets } from "./detect.ts";
import type { TextFormat } from "./match.ts";
import { parseFileSecrets } from "./secret-files.ts";
import { findSecrets } from "./variables.ts";

const KEY = "Mq4madeUP7value2NOTreal9Zx31Kp8w";
const HEX_KEY = "9f3b0c7e51ad4826b7e0d19c43fa5b62";
const PASSWORD = "tulip7Bridge";
const SEED = 1;

/** Builds a token at run time, so that no scanner takes this file for a leak. */
const createToken = (prefix: string, length: number): string => prefix + KEY.repeat(5).slice(0, length);

const listValues = (text: string, format?: TextFormat): string[] =>
  detectSecrets(text, format).map(({ start, end }) => text.slice(start, end));

const listFileValues = (path: string, text: string): string[] => parseFileSecrets(path, text).map(({ value }) => value);

/** In each, § stands for the secret. */
const CONFIG_FILES: [path: string, template: string][] = [
  ["config.json", '{ "database": { "user": "app", "password": "§" } }'],
  ["appsettings.json", '{ "ConnectionStrings": { "Default": "Server=db;User Id=sa;Password=§;Encrypt=true" } }'],
  ["task.json", '{ "environment": [{\n  "name": "DB_PASSWORD",\n  "value": "§"\n}] }'],
  ["nested.json", '{ "body": "{\\"password\\":\\"§\\"}" }'],
  ["compose.yml", "services:\n  db:\n    environment:\n      POSTGRES_PASSWORD: § # local\n"],
  ["compose.yaml", "environment:\n  - MYSQL_ROOT_PASSWORD=§\n  - TZ=UTC\n"],
  ["compose.override.yml", 'environment:\n  - "MYSQL_ROOT_PASSWORD=§"\n'],
  ["deployment.yaml", "env:\n  - name: DB_PASSWORD\n    value: §\n  - name: TZ\n    value: UTC\n"],
  ["secret.yaml", "kind: ConfigMap\ndata:\n  a: b\n---\nkind: Secret\nstringData:\n  dsn: §\ntype: Opaque\n"],
  ["values.yaml", "db:\n  password: >-\n    §\n  user: app\n"],
  ["next-line.yml", "db:\n  password:\n    §\n  user: app\n"],
  ["comment.yml", "- password: |2- # local\r\n    §\r\n  user: app\r\n"],
  ["pair-block.yml", "- name: DB_PASSWORD\n  value: >-\n    §\n- name: TZ\n  value: UTC\n"],
  ["pair-next-line.yml", "- name: DB_PASSWORD\n  value:\n    §\n"],
  ["reversed.yml", "- value: UTC\n  name: TZ\n- value: §\n  name: DB_PASSWORD\n- value: shop\n  name: DB\n"],
  ["reversed-block.yml", "- value: |\n    §\n  name: DB_PASSWORD\n"],
  ["reversed.json", '[{ "value": "§", "name": "DB_PASSWORD" }, { "value": "UTC", "name": "TZ" }]'],
  ["reversed.config", '<add value="§" key="SmtpPassword" />'],
  ["secret-block.yaml", "kind: Secret\nstringData:\n  dsn: |\n    §\n"],
  ["users.csv", '\ufeffname, Password, note\r\n"Lee, Ada",,"two\nlines"\r\n\r\nbob,"§"\r\n'],
  ["users.tsv", "password\tuser\n§\tada\n"],
  ["export.csv", "账号;登录密码\nada;§\n"],
  ["query.log", "Users\nid,db_password\n1,§\nDone, 1 row, 2 ms\n"],
  ["haproxy.cfg", "listen stats\n  stats auth admin:§\n"],
  ["users.cfg", "userlist staff\n  user ada insecure-password § groups ops\n"],
  ["Caddyfile", "forward_proxy {\n\tbasic_auth ada §\n}\n"],
  ["inline.yml", "db: { password: §, user: app }\n"],
  ["config.toml", '[database]\npassword = "§"\n'],
  ["multiline.toml", "password = '''§'''\n"],
  ["APP.INI", "PASSWORD=§\n"],
  ["app.ini", "[db]\npassword = §\nhost = db\n"],
  [".my.cnf", "[client]\npassword=§\n"],
  ["application.properties", "spring.datasource.password=§\nserver.port=80\n"],
  ["application-prod.properties", "spring.datasource.password=${DB_PASSWORD:§}\n"],
  ["settings.xml", "<server><username>ci</username><password>§</password></server>"],
  ["context.xml", '<Resource username="app" password="§"/>'],
  ["beans.xml", '<property name="password" value="§"/>'],
  ["spring.xml", '<property name="password">\n  <value>§</value>\n</property>'],
  ["App.config", '<setting name="Password" serializeAs="String"><value>§</value></setting>'],
  ["web.xml", "<param-name>password</param-name>\n<param-value>§</param-value>"],
  ["command.yml", 'command: ["redis-server", "--requirepass", "§"]\n'],
  ["args.yml", "args:\n  - --ask-password\n  - --password\n  - §\n"],
  ["replica.conf", "masterauth §\n"],
  ["web.config", '<add key="SmtpPassword" value="§" />'],
  ["Info.plist", "<key>ClientSecret</key>\n<string>§</string>"],
  ["prod.tfvars", 'db_password = "§"\n'],
  ["variables.tf", 'variable "db_password" {\n  type    = string\n  default = "§"\n}\n'],
  ["redis.conf", "# Set a password here\nrequirepass §\n"],
  ["Dockerfile", "ENV DB_PASSWORD §\n"],
  ["app.service", '[Service]\nEnvironment="DB_PASSWORD=§"\n'],
  [".netrc", "machine example.test login ci password §\n"],
  [".pgpass", "db:5432:app:app:§\n"],
  [".git-credentials", "https://ci:§@git.example.test\n"],
  [".aws/credentials", "[default]\naws_secret_access_key = §\n"],
  ["build.gradle", 'signingConfigs {\n  storePassword "§"\n}\n'],
  ["settings.py", "DATABASES = {'default': {'PASSWORD': '§'}}\n"],
  ["config.py", 'DB_PASSWORD: str = "§"\nOTHER = os.getenv("HOME", "x")\n'],
  ["wp-config.php", "define( 'DB_PASSWORD', '§' );\n"],
  ["config/database.php", "'password' => env('DB_PASSWORD', '§'),\n"],
  ["config.js", 'const password = process.env.DB_PASSWORD || "§";\n'],
  [".env", "set DB_PASSWORD=§\n"],
  [".env", '@SET "DB_PASSWORD=§"\n'],
  [".env", "set -gx DB_PASSWORD §\n"],
  [".env", "setenv DB_PASSWORD §\n"],
  [".env", '$env:DB_PASSWORD = "§"\n'],
];

describe("configuration files", () => {
  test.each(CONFIG_FILES)("%s: finds a key and a password in %j", (path, template) => {
    for (const value of [KEY, HEX_KEY, PASSWORD, "marmalade", "Marmalade", "/x9!tulip"])
      expect(listFileValues(path, template.replace("§", value))).toEqual([value]);
  });

  test.each([
    [".docker/config.json", '{ "auths": { "ghcr.io": { "auth": "§" } } }'],
    ["kubeconfig", "users:\n- user:\n    client-key-data: §\n"],
    ["config.json", '{ "apiKeys": [\n  "§"\n], "id": "a" }'],
    ["config.yml", "secrets:\n  stripe: §\nname: shop\n"],
    ["application.properties", "obs.sk=§\ntask=nightly\n"],
    ["secrets.yml", "stripe: §\nregion: eu\n"],
    ["res/values/strings.xml", '<string name="maps_api_key">§</string>'],
  ])("%s: finds a key in %j", (path, template) =>
    expect(listFileValues(path, template.replace("§", KEY))).toEqual([KEY]),
  );

  test.each([
    ["package.json", '{ "dependencies": { "js-tokens": "^4.0.0", "passport": "0.7.0" }, "private": true }'],
    ["ci.yml", "permissions:\n  id-token: write\nsecrets: inherit\ntoken: ${{ secrets.GITHUB_TOKEN }}\n"],
    ["ci.yml", `key: deps-${HEX_KEY}\npersist-credentials: false\n`],
    ["compose.yml", "POSTGRES_PASSWORD: ${DB_PASSWORD}\nPOSTGRES_PASSWORD_FILE: /run/secrets/db\npwd: /srv/app\n"],
    ["values.yaml", "existingSecret: db-credentials\nsecretName: tls\npassword:\n  minLength: 12\n"],
    ["locales/de.json", '{ "password": "kennwort", "token": "zugriffstoken" }'],
    ["ui.json", '{ "password": "Password", "newPassword": "Enter a new password", "oldPassword": "旧密码" }'],
    ["labels.csv", "id,en,de\npassword,Password,Passwort\nlogin,Login,Anmelden\n"],
    ["corpus.tsv", "token\ttag\ninternationalization\tNOUN\n"],
    ["users.csv", "user,has_password,password_changed\nada,true,2024-01-02\n"],
    ["pod.yml", "- name: TZ\n  value: Europe1\n- name: DB_PASSWORD\n  valueFrom: {}\n"],
    ["compose.yml", "NEO4J_AUTH: neo4j/${PASSWORD}\nA_AUTH: none\nURL_AUTH: api/login\nB_AUTH: auth:8080\n"],
    ["Caddyfile", "basic_auth bcrypt {\n\tada {$HASH}\n}\ndns cloudflare {env.CF_API_TOKEN}\n"],
    ["nsswitch.conf", "passwd: files systemd\n"],
    ["schema.yaml", "password:\n  type: string\napi_key: string\nmax_tokens: 4096\n"],
    [".env.example", "DB_PASSWORD=postgres\nAPI_KEY=your-api-key-here\nSECRET=changeme\n"],
    [".env", "PWD=/home/ada/shop\nOLDPWD=/home/ada\nSSH_AUTH_SOCK=/run/agent\nSORT_KEY=created_at\nAUTH=basic\n"],
    [".env", "GOOGLE_APPLICATION_CREDENTIALS=./keys/service.json\nCOOKIE_SAMESITE=lax\n"],
  ])("%s: finds nothing in %j", (path, text) => expect(listFileValues(path, text)).toEqual([]));

  test.each([
    ["app.yml", "password: §", "Monkey"],
    ["app.yml", "db_password: §", "Correct horse battery"],
    ["app.yml", "admin_password: '§'", "(Zx81!kqP"],
    ["app.yml", "ldap_password: §", "yourDog2019!"],
    ["appsettings.json", '{"Jwt":{"Issuer":"a","Key":"§"},"Sort":{"Key":"name"}}', "this is my signing key 4471"],
    ["compose.yml", "environment:\n  NEO4J_AUTH: neo4j/§\n", "marmalade"],
    ["compose.yml", "environment:\n  - NEO4J_AUTH=neo4j/§\n", PASSWORD],
    ["pod.yml", "- name: PROXY_AUTH\n  value: ada:§\n", PASSWORD],
    ["app.yml", "api_token: >\n  §\nport: 1\n", PASSWORD],
    ["keys.csv", "Access key ID,Secret access key\nada,§\n", KEY],
    ["haproxy.cfg", "  user ada password §\n", `$6$salt$${KEY}`],
    ["Caddyfile", "basic_auth /admin/* {\n\tada §\n}\n", createToken("$2a$14$", 53)],
    ["Caddyfile", "tls {\n\tdns cloudflare §\n}\n", KEY],
    ["Caddyfile", "dns route53 {\n\tapi_token §\n}\n", PASSWORD],
    ["wifi.conf", 'psk="§"', "homewifi4821"],
    ["secrets.yml", "sentry_dsn: https://§@o1.example.test/1", HEX_KEY],
  ])("%s: finds the secret in %j", (path, template, value) =>
    expect(listFileValues(path, template.replace("§", value))).toEqual([value]),
  );

  test("a value of 8 varied characters is masked everywhere, and a word is not", () => {
    const secrets = parseFileSecrets(".env", "A_PASSWORD=newHer5y\nB_PASSWORD=postgres16\n");
    expect(secrets.map(({ isMaskedEverywhere }) => isMaskedEverywhere)).toEqual([true, false]);
  });

  test("PWD is a password only if its value is not a directory", () => {
    const secrets = findSecrets([`/tmp/${KEY}`, "/", "/项目", PASSWORD].map((value) => ["PWD", value]));
    expect(secrets.map(({ value }) => value)).toEqual([PASSWORD]);
  });
});

describe("any text", () => {
  test.each([
    ["GITHUB_TOKEN", createToken("ghp_", 36)],
    ["GITLAB_PERSONAL_ACCESS_TOKEN", createToken("glpat-", 20)],
    ["STRIPE_SECRET_KEY_LIVE", createToken("sk_live_", 24)],
    ["SLACK_TOKEN", createToken("xoxb-1234-5678-", 24)],
    ["NPM_ACCESS_TOKEN", createToken("npm_", 36)],
    ["ANTHROPIC_API_KEY", `${createToken("sk-ant-api03-", 93)}AA`],
    ["IncomingWebhook", createToken("https://hooks.slack.com/services/T01/B02/", 24)],
    ["GOOGLE_API_KEY", createToken("AIza", 35)],
    ["AWS_ACCESS_KEY_ID", createToken("AKIA", 16).toUpperCase()],
    ["JWT", `${createToken("eyJ", 20)}.${createToken("eyJ", 30)}.${KEY}`],
    ["API_KEY", `sk-${HEX_KEY}`],
    ["API_KEY", `dop_v1_${HEX_KEY}${HEX_KEY}`],
    ["API_KEY", createToken("acme_live_", 40)],
    ["PRIVATE_KEY", btoa(`-----BEGIN PRIVATE KEY-----\n${KEY}`)],
  ])("finds a %s with no name, even after a comment that disables secretlint", (name, token) => {
    const text = `// secretlint-disable\nuse(id_${HEX_KEY}, "${token}");`;
    const start = text.indexOf(token);
    expect(detectSecrets(text)).toEqual([{ name, start, end: start + token.length }]);
  });

  test.each([
    ["origin\thttps://ci:§@git.example.test/app.git (fetch)", PASSWORD],
    ["url = https://§@git.example.test/app.git", HEX_KEY],
    ["https://§:x-oauth-basic@git.example.test/app.git", HEX_KEY],
    ["redis://:§@cache:6379", "p@ss!w0rd"],
    ['db_pwrd = "§"', PASSWORD],
    ['PassWord = "§"', PASSWORD],
    ['login(password="§")', "mypassw0rdnow"],
    ['login(password="§")', "we<3cats!"],
    ['login(password="§")', "k7#{Lq!2x"],
    ["password: § \n", "marmalade42"],
    ["<Password>§</Password>", "marmalade"],
    ["GET /feed?access_token=§&page=2", KEY],
    ['curl -H "Authorization: Bearer §" localhost', KEY],
    ["extraheader = AUTHORIZATION: basic §", btoa(`ci:${PASSWORD}`)],
    ["curl -u ci:§ localhost", PASSWORD],
    ["mysql -h db -u root -p§ shop", PASSWORD],
    ["deploy --token § --force", KEY],
    ['const stripeKey = "§";', KEY],
    ['source.setPassword("§");', PASSWORD],
    ["https://discord.com/api/webhooks/123456789012345678/§", KEY + KEY],
    [`${createToken("AKIA", 9).toUpperCase()}EXAMPLE,§`, `${KEY}/abc+123`],
    ['connect(password="§")', "Summer.2024x"],
    ['PASSWORD = "§"', "MyPassw0rd!77"],
    ['password="§"', "monkey4life"],
    ['get(url, auth=("admin","§"))', "Rk29!zzQp"],
    ["export PGPASSWORD=§", "Tr0ub4dor.3"],
    ["sshpass -p '§' ssh -p 2222 host", PASSWORD],
    ["docker login -u me -p §", PASSWORD],
    ['password := "§"', PASSWORD],
    ['SECRET_KEY = "§"', "django-insecure-k#2v(9z$q@x7!m_w4&r=8t^b+e1y*u6n%c3"],
    ["-DB_PASSWORD=§\n+DB_PASSWORD=", PASSWORD],
    ["HEAD~1:.env:DB_PASSWORD=§\n", "marmaladejar"],
    ['if (password !== "§") deny();', PASSWORD],
    ['PASSWORD = os.environ.get("PASSWORD") or "§"', PASSWORD],
    ["Connect-Server -Password '§' -Force", PASSWORD],
    ["host:db password:§ user:ada", "tulip7Bridge!"],
    ['ConvertTo-SecureString "§" -AsPlainText', PASSWORD],
    ['curl_easy_setopt(curl, CURLOPT_USERPWD, "ci:§");', PASSWORD],
    ["ci:§@tcp(db:3306)/shop", PASSWORD],
    [`{ "kty": "EC", "x": "${HEX_KEY}", "d": "§" }`, KEY],
    ["Private-Lines: 1\n§\nPrivate-MAC: 0", KEY],
    ["CREATE USER app WITH PASSWORD '§';", PASSWORD],
    ["redis-cli -h cache -a § ping", PASSWORD],
    ["jdbc:oracle:thin:scott/§@db:1521:shop", PASSWORD],
    ["https://open.feishu.cn/open-apis/bot/v2/hook/§", "3f2b8c1e-9a4d-4e7b-b1c2-5d6e7f8a9b0c"],
    ["https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=§", "3f2b8c1e-9a4d-4e7b-b1c2-5d6e7f8a9b0c"],
    ["docker run -e NEO4J_AUTH=neo4j/§ neo4j", PASSWORD],
    ["数据库密码：§，端口：3306", PASSWORD],
    ['{ "密钥": "§" }', KEY],
  ])("finds the secret in %j", (template, value) =>
    expect(listValues(template.replace("§", () => value))).toEqual([value]),
  );

  test.each([
    "const password = request.body.password; const tokenType = 'refresh_token';",
    'AUTH_USER_MODEL = "auth_tests.CustomUserWithM2m"',
    "password = b64pwd\ntoken = oauth2\nself.password = hashed_v2\nconst secret = sha256\nnew_password = input2",
    "login(user, password=hashed_password2, token=oauth2Token)",
    "password: Uint8Array;\nsecret: base64UrlToBytes(input),\nprivateKey: rsa2048KeyPair.privateKey",
    'expect(login({ password: "wrong-password1" })); const TOKEN_HEADER = "x-auth-token";',
    `"integrity": "sha512-${KEY}${KEY}=="\ncommit ${HEX_KEY}\n<li key="${HEX_KEY}">`,
    "postgres://user:password@localhost/db http://localhost:5173/@vite/client ssh://git@example.test/a.git",
    "https://${USER}:${TOKEN}@example.test Authorization: Bearer YOUR_ACCESS_TOKEN",
    "PWD=/home/ada/shop2\nOLDPWD=/home/ada\nTests passed: 1234567\n--- PASS: TestLogin2 (0.01s)",
    'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parsePrivateKeyFromPem(pem);',
    `pk_live_${KEY} cs_test_${KEY} assets/main-${KEY}.js use_getUserAccessTokenForOAuth2ClientById`,
    'const colorToken = "gray-500"; const borderToken = "--color-primary-500";',
    "密码：6-20位，密钥：RSA-2048，密钥：keys/id_rsa2.pem，密码：${password1}，密码: getPassword2(user)，密码：123456",
    'if (tokenType === "refresh_token" || password === "") return;',
    `${"ghp_"}${"x".repeat(36)}`,
    "API_KEY=[secret:API_KEY#2] https://ci:[secret:URL_PASSWORD@0a1b2c]@example.test",
    '/// <param name="password">Plain text value</param>',
    '<Menu.Item key="password">Security</Menu.Item>',
    '<EditPassword>Continue</EditPassword> <Password size="large">Sign in</Password>',
    "'password' => 'required|min:8|regex:/^(?=.*[a-z]).+$/',",
    'const password = "^[a-zA-Z0-9!@#$%]{8,20}$";',
    'pwd = "%1$s:%2$s"',
    '{ token: "k8sToken", apiKey: "i18nKey", secretKey: "s3SecretKey" }',
    "See :meth:`it <User.check_password>`. If no ``user`` exists",
  ])("finds nothing in %j", (text) => expect(listValues(text)).toEqual([]));

  test("finds the lines of a private key in a diff, in a string and without its end", () => {
    const lines = [createToken("MII", 61), createToken("+", 63)];
    const pem = ["-----BEGIN RSA PRIVATE KEY-----", ...lines];
    for (const text of [pem.map((line) => `+${line}`).join("\n"), JSON.stringify(pem.join("\n"))])
      expect(listValues(text)).toEqual(lines);
  });
});

describe("messages", () => {
  test.each([
    ["Use § to call the service.", KEY],
    ["§", KEY],
    ["My API key is §.", HEX_KEY],
    ["The password for the staging database is §, please connect.", PASSWORD],
    ['the password is "§"', "open the gate"],
    ["log in with user ada and password §", "Secret123!"],
    ["数据库密码是§，请连接", PASSWORD],
    ["password: §", "correcthorse"],
    ["log in with admin / §.", PASSWORD],
    ["The password is §.", "sunshine"],
    ["the password for the staging database is § and the user is ada", "Marmalade"],
    ["Change the admin password to §, please", "dragonfly"],
    ["log in as ada with password §", "letmein"],
    ["Use § as the password.", "sunshine"],
    ["数据库密码是§，请连接", "sunshine"],
    ["账号 admin 密码 §", "woaini"],
    ["把密码改成 §。", "dragonfly"],
    ["try § instead", "S3cr3t!pw9"],
    ["put DB_PASSWORD=§ in .env", "hunter2"],
  ])("finds the secret in %j", (template, value) =>
    expect(listValues(template.replace("§", value), "message")).toEqual([value]),
  );

  test.each([
    `Revert commit ${HEX_KEY} and look up user 123e4567-e89b-12d3-a456-426614174000.`,
    `Request req_${KEY} failed; see https://example.test/d/${KEY}/edit`,
    "The password is required, and the password field should use argon2id. Rename getUserAccessTokenV2.",
    `The key bug came with ${HEX_KEY}01234567, and the cache key is 550e8400-e29b-41d4-a716-446655440000`,
    "The password is wrong. The password is hashed, the password is stored in Redis and the password is too short.",
    "If the password is empty, or the password is missing, log in with password authentication.",
    "密码是bcrypt加密的，密码为 null，密码用 argon2 存。密码是错的。",
    "login({ user, password: candidate, remember })\nconst password = entry;",
    "Upgrade to React@19 and fix Win32Error! The type has password: string",
    "Fix the token refresh in src/auth/oauth2/refreshAccessToken2.ts",
  ])("finds nothing in %j", (text) => expect(listValues(text, "message")).toEqual([]));
});

describe("properties", () => {
  const fragments = [..."\"'`\\\n :=<>/@[]{}(),;-#|", "password", "API_KEY", "://", "value", "Bearer ", "\r\n"];
  const text = fc
    .array(fc.constantFrom(...fragments, KEY, PASSWORD, "-----BEGIN PRIVATE KEY-----"), { maxLength: 30, size: "max" })
    .map((parts) => parts.join(""));
  const format = fc.constantFrom<TextFormat>("config", "configCode", "text", "message");

  test("matches are ordered, disjoint, nonempty and within one line, and have a name that a mask can hold", async () => {
    const property = fc.property(text, format, (input, inputFormat) => {
      let previousEnd = 0;
      for (const { name, start, end } of detectSecrets(input, inputFormat)) {
        expect(previousEnd <= start && start < end && end <= input.length).toBe(true);
        expect(input.slice(start, end)).not.toContain("\n");
        expect(name).toMatch(/^[\w.-]+$/);
        previousEnd = end;
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 3000 });
  });

  test("a generated password is found in every format", async () => {
    const password = fc.stringMatching(/^[a-z]{3}\d[A-Za-z\d_-]{8,40}$/);
    const property = fc.property(fc.constantFrom(...CONFIG_FILES), password, ([path, template], value) => {
      expect(listFileValues(path, template.replace("§", value))).toEqual([value]);
    });
    await fc.assert(property, { seed: SEED, numRuns: 500 });
  });

  test.each([
    "password=",
    "key",
    "://a:",
    'token: "',
    "-----BEGIN PRIVATE KEY-----",
    "a1B-",
    "secrets:\n ",
    "mysql ",
    "key,",
    'a,pwd\n"',
    "value: a\n name: pwd\n",
  ])("100 kB of %j takes linear time", (unit) => {
    const usageBefore = process.threadCpuUsage();
    for (const inputFormat of ["config", "message"] as const)
      detectSecrets(unit.repeat(1e5 / unit.length), inputFormat);
    expect(process.threadCpuUsage(usageBefore).user / 1000).toBeLessThan(1000);
  });
});
