"""The routes that need not refuse a stale form, under the reason why."""

REASONS = {
    "It only shows something.": """
        admin:index admin:app_list admin:autocomplete admin:jsi18n
        core:pulse hosting:healthz manual:page map:board map:picture
        notifications:inbox notifications:calendar notifications:feed
        notifications:channels notifications:manifest notifications:worker
        people:list people:export people:open_campaigns
        diplomacy:threads diplomacy:council_news diplomacy:minutes diplomacy:masters_threads
        diplomacy:relay diplomacy:pacts diplomacy:masters_pacts provinces:giving
        battles:club_night
        battles:list battles:battle battles:attachment
        turns:lobby turns:home turns:latest_report turns:report turns:desk turns:whole_map
        history:replay history:chronicle history:seeds history:rolls history:amendable
        gazette:front gazette:issue gazette:story gazette:standings gazette:player
        gazette:my_battles gazette:map gazette:latest_map gazette:photograph
        gazette:public_front gazette:public_issue gazette:public_feed gazette:public_photograph
        gazette:public_map gazette:public_latest_map
        gazette:public_preview gazette:public_latest_preview
        setup:rules setup:archived setup:editor setup:drawing
        invasions:list invasions:battlefields invasions:picture
        invasions:tracker invasions:public invasions:public_picture
        provinces:armies provinces:follow provinces:province provinces:army provinces:scouts
        provinces:regrouping provinces:splitting provinces:merging provinces:recruiting
        provinces:image
        grid:version grid:projector grid:latest_replay grid:replay grid:review grid:console
        grid:cards grid:log
    """,
    "It answers a post with a preview or a file, and saves nothing.": """
        history:preview history:export setup:deadlines
    """,
    "It changes only its sender's own account, sign-in, inbox or place.": """
        admin:login admin:logout admin:password_change
        accounts:profile accounts:language accounts:correct_address accounts:sign_in_again
        notifications:read_all notifications:choices notifications:unsubscribe
        notifications:issue_feed notifications:revoke_feed
        notifications:link_own notifications:subscribe notifications:own_topics
        notifications:remove_own
        people:leave people:play_on people:availability people:delete_account people:set_password
        people:take_side setup:people battles:dice battles:answer battles:kept_lists grid:sign_in
    """,
    "It adds something new, which is checked against how things stand then.": """
        battles:write_note setup:add_side
        setup:new setup:next_season setup:from_file invasions:quick_start
        notifications:groups notifications:link_group
        people:invite people:join people:apply
        diplomacy:write diplomacy:write_to_masters diplomacy:council diplomacy:thread
        diplomacy:offer diplomacy:allies
        diplomacy:masters_write diplomacy:announce diplomacy:masters_thread
        friendlies:list friendlies:record
        invasions:declare invasions:claim invasions:add_battlefield battles:attach
        grid:new_squad grid:bring_in grid:reinforce grid:favour grid:issue_cards
    """,
    "It decides a matter that is decided once, so a second answer changes nothing.": """
        people:application people:revoke diplomacy:pass_on diplomacy:send_back battles:choose
        friendlies:answer friendlies:strike_out
        setup:start setup:archive setup:bring_back turns:retry people:appoint
    """,
    "It removes the one thing that it names, whatever has become of that.": """
        diplomacy:relent
        invasions:delete_battlefield battles:detach battles:withdraw_list
        setup:delete setup:delete_for_good
        admin:accounts_user_delete admin:account_emailaddress_delete
        admin:accounts_sitepolicy_delete gazette:withdraw notifications:remove_group
    """,
    "One tap sets the one thing that it names, and carries no old values along.": """
        setup:tap invasions:publish grid:mail_off grid:issue_card
    """,
    "It first lists what it would destroy then, and the answer holds only for that list.": """
        setup:map setup:deal
    """,
}
