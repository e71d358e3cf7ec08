import pytest


def routes(knowledge):
    assert knowledge.skipped == []
    return {str(route): (str(route.source), route.serves, *route.needs) for route in knowledge.routes}


def test_django_routes_follow_includes_and_carry_their_views_guards(read):
    knowledge = read(
        {
            "site/settings.py": "ROOT_URLCONF = 'site.urls'",
            "site/urls.py": """
                from django.urls import include, path, re_path
                from rest_framework.routers import DefaultRouter
                from notes import views
                router = DefaultRouter()
                router.register("tags", views.Tags)
                urlpatterns = [path("notes/", include("notes.urls")), path("api/", include(router.urls))]
                urlpatterns += [re_path(r"^old/(?P<year>[0-9]{4})\\.html$", views.index)]
            """,
            "notes/urls.py": """
                from django.contrib.auth.decorators import login_required
                from django.urls import path
                from . import views
                urlpatterns = [
                    path("", login_required(views.index)),
                    path("<int:pk>/edit/", views.Edit.as_view()),
                    path("pin/", views.pin),
                ]
            """,
            "notes/views.py": """
                def index(request):
                    return render(request, "index.html")
                class Edit(PermissionRequiredMixin, UpdateView):
                    permission_required = "notes.change_note"
                @require_POST
                def pin(request):
                    if request.user.has_perm("notes.pin"): ...
                class Tags(viewsets.ReadOnlyModelViewSet):
                    permission_classes = [IsAuthenticated]
                    @action(detail=True, methods=["post"])
                    def merge(self, request, pk): ...
                pin = staff_required(pin)
            """,
            "unused/urls.py": "from django.urls import path\nurlpatterns = [path('lost/', view)]",
        }
    )
    assert routes(knowledge) == {
        "* /notes/": ("notes/urls.py:5", "page", "login_required"),
        "* /notes/{pk}/edit/": (
            "notes/urls.py:6",
            "page",
            "PermissionRequiredMixin",
            "permission_required(notes.change_note)",
        ),
        "POST /notes/pin/": ("notes/urls.py:7", "unknown", "staff_required"),
        "GET /api/tags/": ("site/urls.py:5", "data", "IsAuthenticated"),
        "GET /api/tags/{pk}/": ("site/urls.py:5", "data", "IsAuthenticated"),
        "POST /api/tags/{pk}/merge/": ("notes/views.py:10", "data", "IsAuthenticated"),
        "* /old/{year}.html": ("site/urls.py:7", "page"),
        "* …/lost/": ("unused/urls.py:2", "unknown"),
    }
    rights = {(one.subject, one.needs, str(one.source)) for one in knowledge.permissions}
    assert ("pin", "has_perm(notes.pin)", "notes/views.py:7") in rights
    assert ("GET /api/tags/", "IsAuthenticated", "notes/views.py:9") in rights


def test_flask_blueprints_take_the_prefix_that_they_are_registered_with(read):
    files = {
        "shop/__init__.py": """
            from flask import Flask
            def create_app():
                app = Flask(__name__)
                from . import auth, orders
                app.register_blueprint(auth.auth)
                app.register_blueprint(orders.bp, url_prefix="/orders")
                app.add_url_rule("/about", "about", about)
        """,
        "shop/auth.py": """
            auth = Blueprint("auth", __name__, url_prefix="/account")
            @auth.route("/join", methods=("GET", "POST"))
            def join():
                return render_template("join.html")
        """,
        "shop/orders.py": """
            bp = Blueprint("orders", __name__, url_prefix="/replaced")
            @bp.delete("/<int:id>")
            @roles_required("clerk")
            def drop(id):
                return jsonify(cache.get("/not/a/route"))
        """,
    }
    assert routes(read(files)) == {
        "GET /about": ("shop/__init__.py:7", "unknown"),
        "GET /account/join": ("shop/auth.py:2", "page"),
        "POST /account/join": ("shop/auth.py:2", "page"),
        "DELETE /orders/{id}": ("shop/orders.py:2", "data", "roles_required(clerk)"),
    }


def test_fastapi_prefixes_add_up_and_one_that_is_not_known_is_not_guessed(read):
    files = {
        "app/main.py": """
            from app import items, other
            from app.config import settings
            app = FastAPI()
            app.include_router(items.router, prefix=settings.API, dependencies=[Depends(verify_token)])
            app.include_router(other.router, prefix=os.environ["PREFIX"])
        """,
        "app/config.py": "class Settings:\n    API: str = '/v1'\nsettings = Settings()",
        "app/items.py": """
            class Own(APIRouter): ...
            router = Own(prefix="/items")
            Me = Annotated[User, Depends(get_current_user)]
            @router.put("/{id}")
            def change(id: int, me: Me, db=Depends(get_db)): ...
        """,
        "app/other.py": "router = APIRouter()\n@router.get('/ping')\ndef ping(): ...",
    }
    assert routes(read(files)) == {
        "PUT /v1/items/{id}": ("app/items.py:4", "data", "verify_token", "get_current_user"),
        "GET …/ping": ("app/other.py:2", "data"),
    }


def test_express_middleware_guards_only_what_follows_it(read):
    files = {
        "server.js": """
            const express = require("express");
            const app = express();
            app.get("/help", (req, res) => res.render("help"));
            app.get("env");
            app.use("/api/books", require("./routes/books"));
            app.use(requireLogin, require("./routes/desk").desk);
        """,
        "routes/books.js": """
            const router = require("express").Router();
            router.get("/", auth.optional, list);
            router.use(passport.authenticate("jwt-secret"));
            router.route("/:id")
              .put(hasRole("librarian"), loginLimiter, change)
              .delete(drop);
            module.exports = router;
        """,
        "routes/desk.ts": "export const desk = Router();\ndesk.get(`/desk`, async (req, res) => { res.json({}) });",
    }
    assert routes(read(files)) == {
        "GET /help": ("server.js:3", "page"),
        "GET /api/books/": ("routes/books.js:2", "data"),
        "PUT /api/books/{id}": ("routes/books.js:5", "data", "passport.authenticate", "hasRole(librarian)"),
        "DELETE /api/books/{id}": ("routes/books.js:6", "data", "passport.authenticate"),
        "GET /desk": ("routes/desk.ts:2", "data", "requireLogin"),
    }


def test_a_router_from_a_factory_is_not_taken_for_the_application(read):
    source = "function make() { return express(); }\nconst part = make();\npart.get('/status', show);"
    assert list(routes(read({"part.js": source}))) == ["GET …/status"]


def test_nest_controllers(read):
    files = {
        "src/main.ts": "app.setGlobalPrefix('api');",
        "src/cats.controller.ts": """
            @Controller('cats')
            @UseGuards(JwtAuthGuard)
            export class Cats {
              @Public() @Get() all() {}
              @Post(':id/feed')
              @Roles(Role.Keeper)
              async feed(@Body() meal: Meal) {}
            }
        """,
    }
    assert routes(read(files)) == {
        "GET /api/cats": ("src/cats.controller.ts:4", "data"),
        "POST /api/cats/{id}/feed": ("src/cats.controller.ts:5", "data", "JwtAuthGuard", "Roles(Role.Keeper)"),
    }


def test_files_are_routes_only_in_a_framework_that_makes_them_so(read):
    page = "export default function Page() { return <p/> }"
    files = {
        "web/next.config.js": "module.exports = {}",
        "web/src/pages/index.tsx": page,
        "web/src/pages/_app.tsx": page,
        "web/src/pages/posts/[slug].tsx": page,
        "web/src/app/(shop)/cart/page.tsx": page,
        "web/src/app/api/cart/route.ts": "// The cart.\nexport async function POST(request: Request) {}",
        "plain/src/pages/Home.jsx": page,
    }
    assert routes(read(files)) == {
        "GET /": ("web/src/pages/index.tsx:1", "page"),
        "GET /posts/{slug}": ("web/src/pages/posts/[slug].tsx:1", "page"),
        "GET /cart": ("web/src/app/(shop)/cart/page.tsx:1", "page"),
        "POST /api/cart": ("web/src/app/api/cart/route.ts:2", "data"),
    }


def test_react_routes_nest_under_their_layouts(read):
    app = """
        export const App = () => (
          <Routes>
            <Route element={<RequireAuth />}>
              <Route path="teams" element={<Teams />}>
                <Route path=":id" element={<Team />} />
              </Route>
            </Route>
            <Route path="/terms" element={<Terms />} />
          </Routes>
        );
        const menu = [{ path: "/menu", children: [] }];
    """
    assert routes(read({"App.jsx": app})) == {
        "GET /teams": ("App.jsx:4", "page", "RequireAuth"),
        "GET /teams/{id}": ("App.jsx:5", "page", "RequireAuth"),
        "GET /terms": ("App.jsx:8", "page"),
    }


def test_vue_routes_and_the_calls_of_a_component(read):
    files = {
        "router.js": """
            const routes = [
              { path: '/plans', component: Plans, meta: { requiresAuth: true }, children: [
                { path: 'new', component: () => import('./New.vue') },
              ] },
            ];
            export default createRouter({ history: createWebHashHistory(), routes });
        """,
        "Plans.vue": """
            <template><p>{{ plan }}</p></template>
            <script setup lang="ts">
            await fetch(`/api/plans/${id}?key=hunter2hunter2`, { method: "DELETE" });
            </script>
        """,
    }
    knowledge = read(files)
    assert routes(knowledge) == {
        "GET /#/plans": ("router.js:2", "page", "meta.requiresAuth"),
        "GET /#/plans/new": ("router.js:3", "page", "meta.requiresAuth"),
    }
    assert [(str(call), str(call.source)) for call in knowledge.calls] == [("DELETE /api/plans/{}", "Plans.vue:3")]


def test_circles_in_the_code_end_and_nothing_is_run(read, tmp_path):
    files = {
        "a.py": f"""
            from b import LIMIT, other
            from django.urls import include, path
            open({str(tmp_path / "ran")!r}, "w")
            router = APIRouter(dependencies=guards)
            guards = [Depends(guards)]
            router.include_router(other)
            other.include_router(router)
            urlpatterns = [path("again/", include("a")), path(LIMIT, view)]
            class A(A): pass
            @router.get("/x")
            def x(): ...
        """,
        "b.py": "from a import LIMIT\nother = APIRouter()",
    }
    assert list(routes(read(files))) == ["GET …/x"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "files",
    [
        {"koa.js": "const r = new Router({prefix: '/cars'}); r.get('/:id', show); new Koa().use(r.routes());"},
        {"fastify.js": "const fastify = require('fastify')({}); fastify.get('/cars/:id', {schema}, show);"},
        {"hono.ts": "const cars = new Hono().get('/:id', show); const app = new Hono(); app.route('/cars', cars);"},
        {"app.routes.ts": "export const routes: Routes = [{path: 'cars/:id', loadComponent: () => import('./car')}];"},
        {"nuxt.config.ts": "", "pages/cars/[id].vue": "<template/>"},
        {"src/routes/cars/[id]/+page.svelte": "<p/>"},
        {"restful.py": "app = Flask('a')\napi = Api(app)\napi.add_resource(Car, '/cars/<int:id>')"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_other_routers(read, files):
    assert list(routes(read(files))) == ["GET /cars/{id}"]
