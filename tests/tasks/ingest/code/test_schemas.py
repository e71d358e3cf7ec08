import pytest

CASES = {
    "django.py": (
        """
        from django.db import models
        from .limits import LONGEST
        class Named(models.Model):
            name = models.CharField(_("full name"), max_length=LONGEST, unique=True)
        class Guest(Named):
            age = models.IntegerField(blank=True, validators=[MinValueValidator(18)])
            tags = models.ManyToManyField(Tag, blank=True)
            objects = GuestManager()
        """,
        {"name": "required; unique; at most 80 characters", "age": "18 or more", "tags": ""},
    ),
    "django_form.py": (
        """
        from django import forms
        class SignUp(forms.ModelForm):
            mail = forms.EmailField(required=False)
            class Meta:
                model = Guest
            def clean_name(self):
                if len(self.cleaned_data["name"]) < 3:
                    raise forms.ValidationError("Short")
        """,
        {"mail": "a valid email", "name": "at least 3 characters"},
    ),
    "pydantic.py": (
        """
        class GuestCreate(BaseModel):
            name: str = Field(..., min_length=2, max_length=80)
            nick: Annotated[str | None, Field(max_length=20)] = None
            age: conint(ge=18, le=120)
            tags: list[str] = Field(default_factory=list, max_length=5)
            kind: Literal["day", "night"] = "day"
        """,
        {
            "name": "required; at least 2 characters; at most 80 characters",
            "nick": "at most 20 characters",
            "age": "required; 18 or more; 120 or less",
            "tags": "",
            "kind": "one of day, night",
        },
    ),
    "sqlalchemy.py": (
        """
        class Guest(Base):
            id = Column(Integer, primary_key=True, nullable=False)
            name: Mapped[str] = mapped_column(String(80), nullable=False, unique=True)
            nick = db.Column(db.String(length=20))
        """,
        {"id": "", "name": "required; unique; at most 80 characters", "nick": "at most 20 characters"},
    ),
    "wtforms.py": (
        """
        class GuestForm(FlaskForm):
            name = StringField("Name", [DataRequired(), validators.Length(min=2, max=80)])
            age = IntegerField("Age", validators=[Optional(), NumberRange(18, 120)])
            save = SubmitField("Save")
        """,
        {"name": "required; at least 2 characters; at most 80 characters", "age": "18 or more; 120 or less"},
    ),
    "marshmallow.py": (
        """
        from marshmallow import Schema, fields, validate
        class GuestSchema(Schema):
            name = fields.Str(required=True, validate=validate.Length(max=80))
        """,
        {"name": "required; at most 80 characters"},
    ),
    "serializer.py": (
        """
        from rest_framework import serializers
        class Listed(serializers.ModelSerializer):
            nick = serializers.CharField(max_length=20, allow_blank=True)
            class Meta:
                model = Guest
                extra_kwargs = {"name": {"min_length": 2}}
        """,
        {"nick": "at most 20 characters", "name": "at least 2 characters"},
    ),
    "sqlmodel.py": (
        "class Guest(SQLModel, table=True):\n    name: str = Field(max_length=80, unique=True)",
        {"name": "required; unique; at most 80 characters"},
    ),
    "typeorm.ts": (
        "import { Column } from 'typeorm';\n@Entity() class Guest { @Column('varchar', { length: 80 }) name: string; }",
        {"name": "at most 80 characters"},
    ),
    "by_hand.py": (
        """
        @app.post("/guests/new")
        def add():
            if not name or len(name.strip()) > 80 or len(friends) > 3:
                abort(400)
            if len(nick) > 20:
                nick = nick[:20]
        """,
        {"name": "at most 80 characters"},
    ),
    "zod.ts": (
        """
        import { z } from "zod";
        import { LONGEST } from "./limits";
        export const createGuestSchema = z.object({
          name: z.string().trim().min(2).max(LONGEST, { message: "Long" }),
          age: z.coerce.number().min(18).optional(),
          tags: z.array(z.string().max(9)).max(5).default([]),
        }).strict();
        """,
        {"name": "required; at least 2 characters; at most 80 characters", "age": "18 or more", "tags": ""},
    ),
    "yup.js": (
        "import * as Yup from 'yup';\nconst Guest = Yup.object().shape({ mail: Yup.string().email().required() });",
        {"mail": "required; a valid email"},
    ),
    "joi.js": (
        "const Joi = require('joi');\nexports.guest = Joi.object({ pin: Joi.string().length(4).pattern(/^\\d+$/) });",
        {"pin": "at least 4 characters; at most 4 characters; matches ^\\d+$"},
    ),
    "dto.ts": (
        """
        import { IsNotEmpty, Length, Max } from "class-validator";
        export class UpdateGuestDto {
          @IsNotEmpty() @Length(2, 80) name: string;
          @Max(120) age?: number;
        }
        """,
        {"name": "required; at least 2 characters; at most 80 characters", "age": "120 or less"},
    ),
    "mongoose.js": (
        """
        const mongoose = require("mongoose");
        const guestSchema = new mongoose.Schema({
          name: { type: String, required: [true, "Say"], maxlength: [80, "Long"] },
        });
        """,
        {"name": "required; at most 80 characters"},
    ),
    "sequelize.js": (
        """
        sequelize.define('Guest', {
          name: { type: DataTypes.STRING(90), allowNull: false, validate: { len: [2, 80] } },
        });
        """,
        {"name": "required; at least 2 characters; at most 80 characters"},
    ),
    "express.js": (
        """
        app.post("/guests", [body("name").notEmpty().isLength({ max: 80 })], (req, res) => {
          if (req.body.nick && req.body.nick.length >= 21) return res.status(422).end();
        });
        """,
        {"name": "required; at most 80 characters", "nick": "at most 20 characters"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_rules_for_values(read, name):
    source, expected = CASES[name]
    limits = {"limits.py": "LONGEST = 80", "limits.ts": "export const LONGEST = 80 as const;"}
    schema = read({f"uses_{name}": source, **limits}).schemas[-1]
    assert (schema.entity, {field.name: field.rules for field in schema.fields}) == ("guest", expected)


def test_an_inherited_field_cites_the_line_that_declares_it(read):
    field = read({"models.py": CASES["django.py"][0]}).schemas[-1].fields[0]
    assert (str(field.source), field.label, field.max_length) == ("models.py:4", "full name", None)


def test_a_limit_that_is_chosen_when_the_program_runs_is_not_known(read):
    source = "if BIG:\n    N = 9\nelse:\n    N = 5\nclass Guest(BaseModel):\n    name: str = Field(max_length=N)"
    assert read({"models.py": source}).schemas[0].fields[0].max_length is None


def test_a_module_is_told_by_its_first_sentence_and_its_public_names(read):
    (module,) = read({"till.py": '"""Takes money. And more."""\ndef pay(): ...\ndef _round(): ...'}).modules
    assert (str(module.source), module.meaning, module.defines) == ("till.py:1", "Takes money.", ["pay"])


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("old.py", "x = 1\nprint 'hello'", "Cannot read old.py: line 2 is not valid in Python 3."),
        ("deep.js", "x = " + "[\n" * 5000 + "]" * 5000, "Cannot read deep.js: it is nested too deeply."),
        ("deep.py", "x = 1" + " + 1" * 20_000, "Cannot read deep.py: it is nested too deeply."),
        ("packed.js", "a();" * 500, "Cannot read packed.js: it is minified."),
        ("torn.js", "a();\nif (( {", "torn.js:2 could not be parsed; the rest of the file was read."),
    ],
    ids=lambda value: value[:9],
)
def test_code_that_cannot_be_read_is_named_and_the_rest_is_read(read, name, source, cause):
    knowledge = read({name: source, "good.py": CASES["wtforms.py"][0]})
    assert [one[: len(cause)] for one in knowledge.skipped] == [cause]
    assert len(knowledge.schemas) == 1
