# What frameworks call things. Nothing here may come from one application.
translators: [_, gettext, gettext_lazy, ugettext, ugettext_lazy, pgettext_lazy, lazy_gettext, _l]
refusal: '^raise\b|\bthrow\b|\babort\(|error|invalid|\b(400|413|422)\b|bad_?request|too (long|short)'

# Rules for values. Names are compared in lower case, without underscores.
# An option of any call, or a call whose first argument is the value. `low` and `high` are lengths where the field is text.
rules:
  maxlength: max_length
  maxlengthvalidator: max_length
  minlength: min_length
  minlengthvalidator: min_length
  maxvalue: maximum
  maxvaluevalidator: maximum
  minvalue: minimum
  minvaluevalidator: minimum
  le: maximum
  lte: maximum
  ge: minimum
  gte: minimum
  max: high
  min: low
  regex: pattern
  regexp: pattern
  regexvalidator: pattern
  pattern: pattern
  matches: pattern
  match: pattern
  enum: choices
  choices: choices
  oneof: choices
  isin: choices
  literal: choices
# Calls that take a lower and an upper bound, in that order or as `min` and `max`.
ranges:
  length: [min_length, max_length]
  islength: [min_length, max_length]
  len: [min_length, max_length]
  range: [minimum, maximum]
  numberrange: [minimum, maximum]
  isint: [minimum, maximum]
  isfloat: [minimum, maximum]
# Column types whose argument is a length.
sized: [string, varchar, nvarchar, unicode, char]
# Names that are a rule by themselves.
flags:
  required: {required: true}
  datarequired: {required: true}
  inputrequired: {required: true}
  notempty: {required: true}
  isnotempty: {required: true}
  nonempty: {required: true}
  isdefined: {required: true}
  exists: {required: true}
  notnull: {required: true}
  optional: {required: false}
  isoptional: {required: false}
  notrequired: {required: false}
  nullish: {required: false}
  unique: {unique: true}
  nonnegative: {minimum: 0}
  positiveintegerfield: {minimum: 0}
  positivesmallintegerfield: {minimum: 0}
  nonnegativeint: {minimum: 0}
  positiveint: {minimum: 1}
formats:
  email: '^(is|validate)?email(field|str|validator)?$'
  url: '^(is|any)?(http)?ur[li](field|validator)?$'
  uuid: '^(is)?uuid\d?(field)?$'
  date: '^(is)?date(field|string)?$'
types:
  list: '^(list|array|set|sequence|conlist|isarray|manytomany)'
  string: 'str(ing)?(field)?$|char|text|email|url|slug|password|unicode'
  number: '^(is|con)?(int|integer|float|decimal|number|numeric)$|(integer|float|decimal)field|^(positive|nonnegative)int$'
  boolean: bool

# Python classes whose fields are declared by a call, by the ending of a base's name or by the call itself.
declared_bases: '(Model|Form|Serializer|Schema|Document)$'
typed_bases: [BaseModel, SQLModel, Schema, Struct]
columns: [Column, mapped_column]
relations: [ForeignKey, OneToOneField]
buttons: [SubmitField, SerializerMethodField, HiddenField]
# JavaScript calls that take an object of fields.
validators: '^(zod|yup|joi|@hapi/joi|valibot|celebrate|superstruct|@sinclair/typebox)\b|^(z|yup|Yup|Joi|joi)$'
shapes: [object, strictObject, shape, keys, extend, append, Object]
tables: [Schema, define, init, group, FormGroup, pgTable, mysqlTable, sqliteTable]
checkers: [body, check]

# Routers.
applications: [Flask, Quart, FastAPI, Starlette, Sanic, Bottle, NinjaAPI, express, Fastify, fastify, Koa, Hono, Elysia]
routers: [Blueprint, APIRouter, Router, Api, Namespace, RouteTableDef]
data_routers: [FastAPI, APIRouter, NinjaAPI, Api, Namespace]
application_names: [app, server]
router_names: [router, routes, fastify, bp, blueprint]
mounts: [register_blueprint, include_router, add_router, mount, use, route]
methods: [get, post, put, patch, delete, head, options]
viewset:
  list: [GET, ""]
  create: [POST, ""]
  retrieve: [GET, "{pk}/"]
  update: [PUT, "{pk}/"]
  partial_update: [PATCH, "{pk}/"]
  destroy: [DELETE, "{pk}/"]
viewset_bases:
  ModelViewSet: [list, create, retrieve, update, partial_update, destroy]
  ReadOnlyModelViewSet: [list, retrieve]
  ListModelMixin: [list]
  CreateModelMixin: [create]
  RetrieveModelMixin: [retrieve]
  UpdateModelMixin: [update, partial_update]
  DestroyModelMixin: [destroy]
page_keys: [component, components, Component, element, children, redirect, redirectTo, loadComponent, loadChildren, lazy]
hash_routers: [createWebHashHistory, createHashRouter, <HashRouter>, withHashLocation]
serves:
  page: '^(render|render_template|render_template_string|render_to_response|TemplateResponse|HTMLResponse|html|Render|(Template|List|Detail|Form|Create|Update|Login)View)$'
  data: '^(json|jsonify|JsonResponse|JSONResponse|api_view|\w*APIView|\w*ViewSet|Resource)$'

# Guards, by the words of their names.
guard: >-
  \b(auth|authenticated?|authentication|authori[sz]ed?|jwt|guards?|protect(ed)?|private|permissions?|perms?|roles?|scopes?)\b|passes
  test|current( \w+)? (user|superuser|admin)|^(?=.*\b(require[ds]?|only|is|ensure|check|verify|must|needs?)\b).*\b(login|logged|signed|admin|staff|superuser|owner|user|token|key)\b
no_guard: '\b(optional|any|public|guest|anonymous|csrf|exempt|not|no|none|null|type|skip|routers?|routes|controller|handler|form|schema|errors?|loader|layout|page|provider|read only)\b|valid|limit|throttl'
guard_lists: [permission_classes, permission_required, decorators, method_decorators]
guard_wrappers: [Depends, Security, UseGuards, method_decorator, permission_classes]
# Only these guards' arguments are kept. Another's may be a secret.
named_rights: 'perm|role|scope|group|polic'
checks: [has_perm, has_perms, has_permission, has_role, hasRole, hasPermission]

# Tests.
assertions: '^(assert|expect$|should$|raises$|verify)'
clients: '^(axios|ky|got|superagent|ofetch)\b|\b(axios|\$?http|httpClient|api|apiClient|client|request)$'
