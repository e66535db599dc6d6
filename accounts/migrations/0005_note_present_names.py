from django.db import migrations


def note_present_names(apps, schema_editor):
    for user in apps.get_model('accounts', 'User').objects.all():
        user.known_as = [name for name in (user.name, user.username, user.email) if name]
        user.save(update_fields=['known_as'])


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0004_destination_and_names'),
    ]

    operations = [
        migrations.RunPython(note_present_names, migrations.RunPython.noop),
    ]
