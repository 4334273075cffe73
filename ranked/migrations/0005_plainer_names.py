from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ranked", "0004_move_the_daily_deal")]

    operations = [
        migrations.RenameModel("Tally", "LadderCounter"),
        migrations.RenameModel("Standing", "LadderRating"),
        migrations.AlterField(
            "ladderrating",
            "player",
            models.ForeignKey("accounts.player", models.CASCADE, db_index=False, related_name="ratings"),
        ),
    ]
